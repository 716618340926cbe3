/* Profiling and error callbacks. */
#include <acc_prof.h>
#include <stdio.h>

#include "sites.h"

static acc_event_t heard[64];
static int heard_count;
static int x;

static void listen_to_all(acc_callback callback)
{
    for (acc_event_t event = acc_ev_device_init_start; event <= acc_ev_wait_end; event++)
        acc_prof_register(event, callback, acc_reg);
}

static void record(acc_callback_info *where, acc_event_info *what, acc_api_info *api)
{
    CHECK(where->event_type == what->event_type && api->device_type == where->device_type);
    heard[heard_count++] = what->event_type;
}

#define HEARD(...) check_heard((acc_event_t[]){__VA_ARGS__, acc_ev_none})
#define PAIR(name) acc_ev_##name##_start, acc_ev_##name##_end

static void check_heard(const acc_event_t *want)
{
    int i = 0;
    for (; want[i] != acc_ev_none; i++)
        EQUAL(heard[i], want[i]);
    EQUAL(heard_count, i);
    heard_count = 0;
}

TEST(events_come_in_order, DISCRETE)
{
    listen_to_all(record);
    struct directive *k = increment(0, 1);
    run_increment(k, OBJECT(k, GW_COPY, x));
    HEARD(PAIR(device_init), acc_ev_compute_construct_start, acc_ev_enter_data_start, acc_ev_alloc,
          acc_ev_create, PAIR(enqueue_upload), acc_ev_enter_data_end, PAIR(enqueue_launch),
          acc_ev_exit_data_start, PAIR(enqueue_download), acc_ev_delete, acc_ev_free,
          acc_ev_exit_data_end, acc_ev_compute_construct_end);
    acc_create(&x, sizeof x);
    heard_count = 0;
    struct directive *update = after_queue(directive(GW_UPDATE), 1);
    OBJECT(update, GW_UPDATE_DEVICE, x);
    run(update);
    HEARD(acc_ev_update_start, PAIR(wait), PAIR(enqueue_upload), acc_ev_update_end);
    acc_shutdown(acc_device_discrete);
    HEARD(acc_ev_device_shutdown_start, acc_ev_delete, acc_ev_free, acc_ev_device_shutdown_end);
}

TEST(the_host_sends_events_too, "")
{
    struct directive *k = increment(0, 0);
    run(k);
    listen_to_all(record);
    void *region = begin(directive(GW_DATA));
    run(k);
    end(region);
    acc_wait_all();
    HEARD(PAIR(enter_data), acc_ev_compute_construct_start, PAIR(enqueue_launch),
          acc_ev_compute_construct_end, PAIR(exit_data), PAIR(wait));
}

static void check_upload(acc_callback_info *where, acc_event_info *what, acc_api_info *api)
{
    acc_data_event_info *data = &what->data_event;
    CHECK(where->version == 202211 && where->device_type == acc_device_discrete && where->async == 70);
    CHECK(!strcmp(where->src_file, "user.c") && !strcmp(where->func_name, "solve"));
    CHECK(where->line_no == 10 && where->end_line_no == 12 && api->device_api == acc_device_api_none);
    CHECK(data->parent_construct == acc_construct_serial && data->implicit && data->valid_bytes == sizeof *data);
    CHECK(!strcmp(data->var_name, "x") && data->bytes == sizeof x && data->host_ptr == &x);
    CHECK(data->device_ptr == acc_deviceptr(&x));
    CHECK(data->tool_info == (heard_count++ ? &x : NULL));
    data->tool_info = &x;
}

TEST(events_describe_their_data, DISCRETE)
{
    acc_callback_register(acc_ev_enqueue_upload_start, check_upload, acc_reg);
    acc_callback_register(acc_ev_enqueue_upload_end, check_upload, acc_reg);
    struct directive *k = on_queue(increment(0, 1), 70);
    k->site.directive = GW_SERIAL;
    OBJECT(k, GW_COPY, x);
    last_item(k)->flags = GW_IMPLICIT;
    run_increment(k, 0);
    EQUAL(heard_count, 2);
}

static char calls[16];

#define LETTER(name)                                                                               \
    static void name(acc_callback_info *where, acc_event_info *what, acc_api_info *api)            \
    {                                                                                              \
        (void)where, (void)what, (void)api;                                                        \
        strcat(calls, #name);                                                                      \
    }
LETTER(a)
LETTER(b)

static void replace_a_by_b(acc_callback_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    acc_callback_unregister(where->event_type, replace_a_by_b, acc_reg);
    acc_callback_unregister(where->event_type, a, acc_reg);
    acc_callback_register(where->event_type, b, acc_reg);
}

static bool wait_calls(const char *want)
{
    calls[0] = '\0';
    acc_wait(1);
    return strcmp(calls, want) == 0;
}

TEST(callbacks_are_counted_ordered_and_toggled, "")
{
    for (acc_event_t event = acc_ev_wait_start; event <= acc_ev_wait_end; event++) {
        acc_callback_register(event, a, acc_reg);
        acc_callback_register(event, b, acc_reg);
    }
    acc_callback_register(acc_ev_wait_start, a, acc_reg);
    CHECK(wait_calls("abba"));
    acc_prof_unregister(acc_ev_wait_start, a, acc_reg);
    acc_callback_unregister(acc_ev_wait_end, b, acc_toggle);
    CHECK(wait_calls("aba"));
    acc_callback_unregister(acc_ev_wait_start, a, acc_reg);
    acc_callback_register(acc_ev_wait_start, a, acc_reg);
    acc_callback_register(acc_ev_wait_end, b, acc_toggle);
    CHECK(wait_calls("baba"));
    acc_callback_unregister(acc_ev_wait_end, NULL, acc_toggle);
    CHECK(wait_calls("ba"));
    for (acc_register_t mode = acc_toggle; mode <= acc_toggle_per_thread; mode++) {
        acc_callback_unregister(acc_ev_none, NULL, mode);
        CHECK(wait_calls(""));
        acc_callback_register(acc_ev_none, NULL, mode);
        CHECK(wait_calls("ba"));
    }
    CHECK(!acc_prof_lookup("anything"));
}

TEST(a_callback_may_change_its_own_list, "")
{
    acc_callback_register(acc_ev_wait_start, replace_a_by_b, acc_reg);
    acc_callback_register(acc_ev_wait_start, a, acc_reg);
    CHECK(wait_calls("b"));
}

static void print_event(acc_callback_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)what, (void)api;
    fprintf(stderr, "%d ", (int)where->event_type);
}

CASE(exit_shuts_down_devices_and_then_the_runtime, "", 0, "1 2 3 4 5 ")
{
    listen_to_all(print_event);
    acc_init(acc_device_host);
}

static void clean_up(acc_callback_info *where, acc_event_info *what, acc_api_info *api)
{
    (void)api;
    CHECK(strstr(what->error_event.error_message, "is not present"));
    fprintf(stderr, "error %d at line %d on %s\n", (int)what->error_event.error_code, where->line_no,
            acc_get_property_string(0, acc_device_current, acc_property_vendor));
    acc_shutdown(acc_device_discrete);
}

FAILS(errors_call_their_callbacks, DISCRETE, ".* is not present .*\\nerror 10 at line 10 on Gangway")
{
    static atomic_bool never;
    acc_callback_register(acc_ev_error, clean_up, acc_reg);
    block_queue(1, &never);
    struct directive *k = increment(0, 1);
    run_increment(k, OBJECT(k, GW_PRESENT, x));
}
