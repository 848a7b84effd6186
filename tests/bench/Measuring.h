#pragma once

#include "core/base/Error.h"
#include "core/remote/Exchange.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QFile>
#include <QTimer>

#include <cstdio>

/// What the benchmarks share.
namespace rockyard {

inline void require(bool holds, const QString& what)
{
    if (!holds) {
        throw Error("The benchmark went wrong: " + what, {});
    }
}

inline void print(const QString& line)
{
    std::puts(qPrintable(line));
    std::fflush(stdout);
}

inline double secondsOf(const std::function<void()>& action)
{
    const auto start = Clock::now();
    action();
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Runs the event loop, as the product does, and notes its longest stall.
class StallWatch {
public:
    double waitFor(const std::function<bool()>& condition)
    {
        QEventLoop loop;
        QElapsedTimer sinceBeat;
        QTimer heartbeat;
        heartbeat.setTimerType(Qt::PreciseTimer);
        QObject::connect(&heartbeat, &QTimer::timeout, [&] {
            longest = std::max(longest, sinceBeat.restart());
            if (condition()) {
                loop.quit();
            }
        });
        sinceBeat.start();
        heartbeat.start(2);
        return secondsOf([&loop] { loop.exec(); });
    }

    /// From a user's action until its result.
    double time(const std::function<void()>& action, const std::function<bool()>& condition)
    {
        bool hasActed = false;
        return waitFor([&] {
            if (!std::exchange(hasActed, true)) {
                action();
                return false;
            }
            return condition();
        });
    }

    qint64 longest = 0;
};

/// The two take turns, and each gives the median of its times. Returns ours.
inline double compare(const QString& title, int rounds, const std::function<double()>& ours,
                      const std::function<double()>& peer)
{
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < rounds; ++round) {
        times[0].push_back(ours());
        times[1].push_back(peer());
    }
    std::ranges::for_each(times, std::ranges::sort);
    const double mine = times[0][rounds / 2];
    const double theirs = times[1][rounds / 2];
    print(QString("%1: %2 s against %3 s, %4x")
              .arg(title)
              .arg(mine, 0, 'f', 3)
              .arg(theirs, 0, 'f', 3)
              .arg(mine / theirs, 0, 'f', 3));
    return mine;
}

inline qint64 peakMegabytes()
{
    QFile status("/proc/self/status");
    require(status.open(QIODevice::ReadOnly), "no /proc");
    return QString(status.readAll()).section("VmHWM:", 1).section("kB", 0, 0).toLongLong() / 1024;
}

} // namespace rockyard
