/* The API routines that test queues and wait for them. */

/* `number` is null for the current device. */
static struct device *awaited_device(const struct call *call, const int *number)
{
    return number ? numbered_device(call, acc_device_current, *number) : current_device(call);
}

/* Here and below, `wait` is null for all queues. */
static int test_queues(const char *routine, const int *wait, const int *number)
{
    struct call call = routine_call(routine);
    call.device = awaited_device(&call, number);
    CHECKED(finish_queues(call.device, wait ? queue_named(&call, *wait) : ALL_QUEUES));
    if (queues_are_idle(call.device, wait ? queue_named(&call, *wait) : ALL_QUEUES))
        return true;
    sched_yield(); /* callers spin on this, perhaps on the core that the queue needs */
    return false;
}

static void wait_in_routine(const char *routine, const int *wait, int async, const int *number)
{
    struct call call = open_routine(routine, async);
    struct device *device = awaited_device(&call, number);
    if (wait)
        wait_for_queue(&call, device, *wait);
    else
        wait_for_all(&call, device);
}

/* No vendor's API waits for any one of several queues, so this polls. */
static int wait_for_any(const char *routine, int count, const int waits[], const int *number)
{
    struct call call = routine_call(routine);
    call.device = awaited_device(&call, number);
    if (count < 0)
        fail(&call, acc_error_invalid_argument, "the count of queues is %d", count);
    if (count > 0 && !waits)
        fail(&call, acc_error_invalid_null_pointer, "the array of queues is a null pointer");
    for (const struct timespec pause = {.tv_nsec = 20000};; nanosleep(&pause, NULL)) {
        bool any = false;
        for (int i = 0; i < count; i++) {
            if (waits[i] == acc_async_sync)
                continue;
            any = true;
            CHECKED(finish_queues(call.device, queue_named(&call, waits[i])));
            if (queues_are_idle(call.device, queue_named(&call, waits[i])))
                return i;
        }
        if (!any)
            return -1;
    }
}

static int serve_acc_async_test(int wait)
{
    return test_queues("acc_async_test", &wait, NULL);
}

static int serve_acc_async_test_device(int wait, int number)
{
    return test_queues("acc_async_test_device", &wait, &number);
}

static int serve_acc_async_test_all(void)
{
    return test_queues("acc_async_test_all", NULL, NULL);
}

static int serve_acc_async_test_all_device(int number)
{
    return test_queues("acc_async_test_all_device", NULL, &number);
}

static void serve_acc_wait(int wait)
{
    wait_in_routine("acc_wait", &wait, acc_async_sync, NULL);
}

static void serve_acc_wait_device(int wait, int number)
{
    wait_in_routine("acc_wait_device", &wait, acc_async_sync, &number);
}

static void serve_acc_wait_all(void)
{
    wait_in_routine("acc_wait_all", NULL, acc_async_sync, NULL);
}

static void serve_acc_wait_all_device(int number)
{
    wait_in_routine("acc_wait_all_device", NULL, acc_async_sync, &number);
}

static void serve_acc_wait_async(int wait, int async)
{
    wait_in_routine("acc_wait_async", &wait, async, NULL);
}

static void serve_acc_wait_device_async(int wait, int async, int number)
{
    wait_in_routine("acc_wait_device_async", &wait, async, &number);
}

static void serve_acc_wait_all_async(int async)
{
    wait_in_routine("acc_wait_all_async", NULL, async, NULL);
}

static void serve_acc_wait_all_device_async(int async, int number)
{
    wait_in_routine("acc_wait_all_device_async", NULL, async, &number);
}

static int serve_acc_wait_any(int count, int waits[])
{
    return wait_for_any("acc_wait_any", count, waits, NULL);
}

static int serve_acc_wait_any_device(int count, int waits[], int number)
{
    return wait_for_any("acc_wait_any_device", count, waits, &number);
}

static int serve_acc_get_default_async(void)
{
    return thread.default_async;
}

static void serve_acc_set_default_async(int async)
{
    struct call call = routine_call("acc_set_default_async");
    choose_default_async(&call, async);
}
