#pragma once

#include "core/base/Error.h"

#include <QObject>
#include <QPointer>

#include <chrono>
#include <functional>
#include <stop_token>
#include <type_traits>
#include <vector>

namespace rockyard {

/// A worker thread's view of its task.
class TaskContext {
public:
    TaskContext(QObject* receiver, std::stop_token stop) : m_receiver(receiver), m_stop(std::move(stop)) {}

    const std::stop_token& stop() const { return m_stop; }
    /// Runs `call` on the main thread, unless by then the task is cancelled or its receiver is gone.
    void post(std::function<void()> call) const;
    /// Like post, and waits for it, so that a fast worker can't flood the main thread.
    void postAndWait(std::function<void()> call) const;

private:
    QPointer<QObject> m_receiver;
    std::stop_token m_stop;
};

/// Cancelling drops the task's result. A task also ends when its receiver is destroyed.
class Task {
public:
    Task() = default;
    explicit Task(std::stop_source source) : m_source(std::move(source)) {}
    void cancel() { m_source.request_stop(); }

private:
    std::stop_source m_source{std::nostopstate};
};

using ErrorHandler = std::function<void(const Error&)>;

Task startWorker(QObject* receiver, std::function<void(const TaskContext&)> work, ErrorHandler failed);

/// Runs `work` on a thread of its own, and hands its result to `done`, or its error to `failed`, on the main thread.
template <class Work, class Done>
Task startTask(QObject* receiver, Work work, Done done, ErrorHandler failed)
{
    auto workThenReport = [work = std::move(work), done = std::move(done)](const TaskContext& context) {
        if constexpr (std::is_void_v<decltype(work(context))>) {
            work(context);
            context.post(done);
        } else {
            context.post([done, result = work(context)] { done(result); });
        }
    };
    return startWorker(receiver, std::move(workThenReport), std::move(failed));
}

/// Cancels every task and waits for the threads. Call it before destroying what they use.
void finishAllTasks();

/// Throws Cancelled if `stop` is triggered meanwhile.
void sleepFor(std::chrono::milliseconds duration, const std::stop_token& stop);

/// Calls `work` with each number below `count`, 32 at a time, and rethrows the first failure after all have ended.
void runConcurrently(std::size_t count, const std::function<void(std::size_t)>& work);

/// For a loop that waits for a host's first word. After a second the call stops counting against the limit of
/// runConcurrently, so that dead hosts hold up no others.
class SilentWait {
public:
    /// Throws Cancelled if `stop` is triggered.
    void check(const std::stop_token& stop) const;

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

/// Calls `work` on every item, several at a time, and returns the results in order.
template <class Item, class Work>
auto mapConcurrently(const std::vector<Item>& items, const Work& work)
{
    std::vector<decltype(work(items.front()))> results(items.size());
    runConcurrently(items.size(), [&](std::size_t index) { results[index] = work(items[index]); });
    return results;
}

} // namespace rockyard
