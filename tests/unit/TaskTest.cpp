#include "core/base/Task.h"

#include "tests/gtest/Matchers.h"

#include <QCoreApplication>

#include <latch>

namespace rockyard {
namespace {

bool eventuallyOnMainThread(const bool& flag)
{
    return eventually([&flag] {
        QCoreApplication::processEvents();
        return flag;
    });
}

void failOnError(const Error& error)
{
    ADD_FAILURE() << error.what();
}

} // namespace

TEST(Task, HandsItsResultOrErrorToTheMainThread)
{
    QObject receiver;
    bool done = false;
    bool failed = false;
    startTask(
        &receiver, [](const TaskContext&) { return QThread::currentThread(); },
        [&](const QThread* worker) {
            done = worker != receiver.thread() && QThread::currentThread() == receiver.thread();
        },
        failOnError);
    startTask(
        &receiver, [](const TaskContext&) { throw Error("It broke.", "Mend it."); }, [] { ADD_FAILURE(); },
        [&](const Error& error) { failed = error.message() == "It broke. Mend it."; });
    EXPECT_TRUE(eventuallyOnMainThread(done));
    EXPECT_TRUE(eventuallyOnMainThread(failed));
    finishAllTasks();
}

TEST(Task, StopsAndDeliversNothingOnceItsReceiverIsGone)
{
    auto receiver = std::make_unique<QObject>();
    std::atomic<bool> unwound = false;
    bool delivered = false;
    const auto work = [&](const TaskContext& task) {
        const auto note = qScopeGuard([&] { unwound = true; });
        task.postAndWait([&] { delivered = true; });
    };
    startTask(receiver.get(), work, [&] { delivered = true; }, failOnError);
    receiver.reset();
    EXPECT_TRUE(eventually([&] { return unwound.load(); }));
    QCoreApplication::processEvents();
    EXPECT_FALSE(delivered);
    finishAllTasks();
}

TEST(Task, ConcurrentResultsKeepTheirOrder)
{
    std::vector<int> numbers(100);
    std::iota(numbers.begin(), numbers.end(), 0);
    EXPECT_EQ(mapConcurrently(numbers, [](int number) { return number; }), numbers);
}

TEST(Task, CallsThatHangMakeRoomForTheRest)
{
    std::latch lastOneRan(1);
    std::atomic<int> finished = 0;
    runConcurrently(40, [&](std::size_t index) {
        if (index == 39) {
            lastOneRan.count_down();
        }
        for (const SilentWait wait; !lastOneRan.try_wait(); QThread::msleep(10)) {
            wait.check({});
        }
        ++finished;
    });
    EXPECT_EQ(finished, 40);
}

} // namespace rockyard
