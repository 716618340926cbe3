// Streams and events. Work runs only when something must wait for it, and on the thread that waits.
#include <chrono>
#include <memory>

#include "driver.h"

using Clock = std::chrono::steady_clock;

struct CUevent_st {
    CUcontext context;
    bool timed;
    CUstream stream = nullptr; // where it was last recorded
    uint64_t ticket = 0;
    std::shared_ptr<Clock::time_point> time{};
    uint64_t last_poll = 0;
};

namespace {

constexpr size_t backlog_limit = 4096;
uint64_t submissions;

uint64_t end_of(CUstream stream) { return stream->done + stream->work.size(); }

// A fault spoils the context, whose later work is dropped.
void run_until(CUstream stream, uint64_t ticket)
{
    while (stream->done < ticket) {
        auto work = std::move(stream->work.front());
        stream->work.pop_front();
        stream->done++;
        try {
            if (!stream->context->fault)
                work();
        } catch (Refusal refusal) {
            stream->context->fault = refusal.result;
        }
    }
}

void await(CUstream stream, uint64_t ticket)
{
    run_until(stream, ticket);
    if (stream->context->fault)
        throw Refusal{stream->context->fault};
}

void hold_back(CUstream stream, CUstream other, uint64_t ticket)
{
    if (other->done < ticket)
        stream->work.push_back([=] { run_until(other, ticket); });
}

// The legacy default stream and the blocking ones wait for each other.
void join_default_stream(CUstream stream)
{
    CUstream legacy = &stream->context->default_stream;
    if (stream != legacy && stream->blocking)
        hold_back(stream, legacy, end_of(legacy));
    for (CUstream other : stream->context->streams)
        if (stream == legacy && other->blocking)
            hold_back(stream, other, end_of(other));
}

// To ask again, with nothing submitted in between, counts as waiting.
void poll(CUstream stream, uint64_t ticket, uint64_t &last_poll)
{
    if (stream->done < ticket && last_poll != submissions) {
        last_poll = submissions;
        throw Refusal{CUDA_ERROR_NOT_READY};
    }
    await(stream, ticket);
}

CUevent find_event(CUevent event)
{
    for (CUcontext context : all_contexts())
        if (context->events.count(event))
            return event;
    refuse(CUDA_ERROR_INVALID_HANDLE, "%p is not a live event", static_cast<void *>(event));
}

void record(CUevent event, CUstream stream)
{
    if (event->context != stream->context)
        refuse(CUDA_ERROR_INVALID_HANDLE, "the event and the stream belong to different contexts");
    event->time = std::make_shared<Clock::time_point>();
    submit(stream, [time = event->time] { *time = Clock::now(); });
    event->stream = stream;
    event->ticket = end_of(stream);
}

Clock::time_point time_of(CUevent event)
{
    if (!event->timed || !event->stream)
        refuse(CUDA_ERROR_INVALID_HANDLE, "the event has no time");
    if (event->stream->done < event->ticket)
        throw Refusal{CUDA_ERROR_NOT_READY};
    return *event->time;
}

float milliseconds_between(CUevent start, CUevent end)
{
    return std::chrono::duration<float, std::milli>(time_of(find_event(end)) - time_of(find_event(start))).count();
}

} // namespace

CUstream find_stream(CUstream handle)
{
    CUcontext context = current_context();
    if (uintptr_t(handle) <= 1) // 1 is CU_STREAM_LEGACY
        return &context->default_stream;
    if (!context->streams.count(handle))
        refuse(CUDA_ERROR_INVALID_HANDLE, "%p is not a live stream of the current context", static_cast<void *>(handle));
    return handle;
}

void submit(CUstream stream, std::function<void()> work)
{
    submissions++;
    join_default_stream(stream);
    stream->work.push_back(std::move(work));
    if (stream->work.size() > backlog_limit)
        run_until(stream, stream->done + backlog_limit / 2);
}

void finish(CUstream stream)
{
    join_default_stream(stream);
    await(stream, end_of(stream));
}

EXPORT CUresult cuStreamCreate(CUstream *stream, unsigned flags)
{
    SERVE({
        CUcontext context = current_context();
        *stream = new CUstream_st{context, !(flags & CU_STREAM_NON_BLOCKING)};
        context->streams.insert(*stream);
    });
}

// The object stays, for the events and streams that refer to it, and so that its address is never reused.
EXPORT CUresult cuStreamDestroy_v2(CUstream handle)
{
    SERVE({
        CUstream stream = find_stream(handle);
        run_until(stream, end_of(stream));
        if (!stream->context->streams.erase(stream))
            refuse(CUDA_ERROR_INVALID_HANDLE, "the default stream cannot be destroyed");
    });
}

EXPORT CUresult cuStreamSynchronize(CUstream stream) { SERVE(finish(find_stream(stream))); }

EXPORT CUresult cuStreamQuery(CUstream handle)
{
    SERVE({
        CUstream stream = find_stream(handle);
        poll(stream, end_of(stream), stream->last_poll);
    });
}

EXPORT CUresult cuCtxSynchronize()
{
    SERVE({
        CUcontext context = current_context();
        finish(&context->default_stream);
        for (CUstream stream : context->streams)
            finish(stream);
    });
}

EXPORT CUresult cuStreamWaitEvent(CUstream handle, CUevent event, unsigned)
{
    SERVE({
        CUstream stream = find_stream(handle);
        if (find_event(event)->stream)
            submit(stream, [other = event->stream, ticket = event->ticket] { run_until(other, ticket); });
    });
}

EXPORT CUresult cuLaunchHostFunc(CUstream stream, void (*function)(void *), void *argument)
{
    SERVE(submit(find_stream(stream), [=] {
        in_host_function = true;
        function(argument);
        in_host_function = false;
    }));
}

EXPORT CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    SERVE({
        CUcontext context = current_context();
        *event = new CUevent_st{context, !(flags & CU_EVENT_DISABLE_TIMING)};
        context->events.insert(*event);
    });
}

EXPORT CUresult cuEventDestroy_v2(CUevent event) { SERVE(find_event(event)->context->events.erase(event)); }
EXPORT CUresult cuEventRecord(CUevent event, CUstream stream) { SERVE(record(find_event(event), find_stream(stream))); }
EXPORT CUresult cuEventSynchronize(CUevent event) { SERVE(if (find_event(event)->stream) await(event->stream, event->ticket)); }
EXPORT CUresult cuEventQuery(CUevent event) { SERVE(if (find_event(event)->stream) poll(event->stream, event->ticket, event->last_poll)); }
EXPORT CUresult cuEventElapsedTime_v2(float *time, CUevent start, CUevent end) { SERVE(*time = milliseconds_between(start, end)); }

#ifndef REAL_HEADERS // which rename it
EXPORT CUresult cuEventElapsedTime(float *time, CUevent start, CUevent end) { return cuEventElapsedTime_v2(time, start, end); }
#endif
