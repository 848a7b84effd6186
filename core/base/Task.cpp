#include "core/base/Task.h"

#include <QCoreApplication>

#include <spdlog/spdlog.h>

#include <condition_variable>
#include <future>
#include <list>
#include <semaphore>
#include <thread>

namespace rockyard {
namespace {

struct Worker {
    std::stop_source source;
    QMetaObject::Connection receiverWatch;
    std::future<void> thread;
};

// Only the main thread touches this list.
std::list<Worker>& workers()
{
    static std::list<Worker> list;
    return list;
}

void forgetFinishedWorkers()
{
    workers().remove_if([](const Worker& worker) {
        const bool finished = worker.thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        if (finished) {
            QObject::disconnect(worker.receiverWatch);
        }
        return finished;
    });
}

void runGuarded(const std::function<void(const TaskContext&)>& work, const TaskContext& context,
                const ErrorHandler& failed)
{
    const auto report = [&](const Error& error) {
        spdlog::warn("{}", error.what());
        context.post([failed, error] { failed(error); });
    };
    try {
        work(context);
    } catch (const Cancelled&) {
        spdlog::debug("A task was cancelled");
    } catch (const Error& error) {
        report(error);
    } catch (const std::exception& exception) {
        report(unexpectedError(exception));
    }
}

} // namespace

void TaskContext::post(std::function<void()> call) const
{
    // Posted to the application, since only the main thread can tell whether the receiver still lives.
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [receiver = m_receiver, stop = m_stop, call = std::move(call)] {
            if (receiver && !stop.stop_requested()) {
                call();
            }
        },
        Qt::QueuedConnection);
}

void TaskContext::postAndWait(std::function<void()> call) const
{
    const auto finished = std::make_shared<std::counting_semaphore<>>(0);
    const std::stop_callback wake(m_stop, [finished] { finished->release(); });
    post([finished, call = std::move(call)] {
        call();
        finished->release();
    });
    finished->acquire();
    throwIfStopped(m_stop);
}

Task startWorker(QObject* receiver, std::function<void(const TaskContext&)> work, ErrorHandler failed)
{
    forgetFinishedWorkers();
    Worker& worker = workers().emplace_back();
    worker.receiverWatch =
        QObject::connect(receiver, &QObject::destroyed, [source = worker.source]() mutable { source.request_stop(); });
    worker.thread = std::async(std::launch::async, runGuarded, std::move(work),
                               TaskContext(receiver, worker.source.get_token()), std::move(failed));
    return Task(worker.source);
}

void finishAllTasks()
{
    for (Worker& worker : workers()) {
        worker.source.request_stop();
    }
    for (const Worker& worker : workers()) {
        worker.thread.wait();
    }
    forgetFinishedWorkers();
}

void runConcurrently(std::size_t count, const std::function<void(std::size_t)>& work)
{
    constexpr std::size_t usualThreads = 32;
    constexpr std::size_t mostThreads = 512;
    std::mutex mutex;
    std::condition_variable allTaken;
    std::size_t next = 0;
    std::exception_ptr failure;
    const auto takeTurns = [&] {
        for (std::unique_lock lock(mutex); next < count; lock.lock()) {
            const std::size_t index = next++;
            if (next == count) {
                allTaken.notify_all();
            }
            lock.unlock();
            try {
                work(index);
            } catch (...) {
                const std::scoped_lock failing(mutex);
                failure = failure ? failure : std::current_exception();
            }
        }
    };
    std::vector<std::jthread> threads;
    for (std::unique_lock lock(mutex); next < count;) {
        const std::size_t room = std::min({usualThreads, count - next, mostThreads - threads.size()});
        for (std::size_t started = 0; started < room; ++started) {
            threads.emplace_back(takeTurns);
        }
        // More threads help only when those at work have all but stopped finishing.
        for (std::size_t before = next + room; !allTaken.wait_for(lock, std::chrono::milliseconds(500), [&] {
                 return next == count;
             }) && next > before + 2;) {
            before = next;
        }
    }
    threads.clear();
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void sleepFor(std::chrono::milliseconds duration, const std::stop_token& stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
    throwIfStopped(stop);
}

} // namespace rockyard
