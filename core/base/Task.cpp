#include "core/base/Task.h"

#include <QCoreApplication>

#include <spdlog/spdlog.h>

#include <condition_variable>
#include <future>
#include <list>
#include <semaphore>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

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

/// The threads of one runConcurrently.
class Crew {
public:
    Crew(std::size_t count, const std::function<void(std::size_t)>& work) : m_count(count), m_work(work) {}

    void run()
    {
        constexpr std::size_t mostAtWork = 32;
        constexpr std::size_t mostInAll = 512;
        std::list<std::future<void>> threads;
        std::unique_lock lock(m_mutex);
        while (m_next < m_count) {
            threads.remove_if([](const auto& thread) {
                return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
            });
            threads.push_back(std::async(std::launch::async, &Crew::takeTurns, this, m_next++));
            ++m_atWork;
            m_changed.wait(lock, [this] {
                return m_next == m_count || (m_atWork < mostAtWork && m_atWork + m_aside < mostInAll);
            });
        }
        lock.unlock();
        threads.clear();
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

    /// The calling thread finishes its call, and another takes its place.
    static void standAside()
    {
        if (Crew* crew = std::exchange(ofThisThread(), nullptr)) {
            const std::scoped_lock lock(crew->m_mutex);
            --crew->m_atWork;
            ++crew->m_aside;
            crew->m_changed.notify_all();
        }
    }

private:
    static Crew*& ofThisThread()
    {
        thread_local Crew* crew = nullptr;
        return crew;
    }

    void takeTurns(std::size_t index)
    {
        setpriority(PRIO_PROCESS, gettid(), 10); // Work in bulk gives way to the window.
        for (ofThisThread() = this;;) {
            std::exception_ptr failure;
            try {
                m_work(index);
            } catch (...) {
                failure = std::current_exception();
            }
            const std::scoped_lock lock(m_mutex);
            m_failure = m_failure ? m_failure : failure;
            m_changed.notify_all();
            if (!ofThisThread() || m_next == m_count) {
                --(ofThisThread() ? m_atWork : m_aside);
                ofThisThread() = nullptr;
                return;
            }
            index = m_next++;
        }
    }

    const std::size_t m_count;
    const std::function<void(std::size_t)>& m_work;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::size_t m_next = 0;
    std::size_t m_atWork = 0;
    std::size_t m_aside = 0;
    std::exception_ptr m_failure;
};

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
    Crew(count, work).run();
}

void SilentWait::check(const std::stop_token& stop) const
{
    throwIfStopped(stop);
    if (std::chrono::steady_clock::now() > m_start + std::chrono::seconds(1)) {
        Crew::standAside();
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
