/* Memory for the runtime's own records. A result is never null. */

static void *resize(void *memory, size_t count, size_t size)
{
    void *result = reallocarray(memory, count ? count : 1, size);
    if (!result)
        fail(NULL, acc_error_out_of_memory, "out of host memory");
    return result;
}

static void *new_zeroed(size_t count, size_t size)
{
    return memset(resize(NULL, count, size), 0, count * size);
}
