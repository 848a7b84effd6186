// Run by tests/bench/logs. docs/speed.md has the method.
#include "core/base/Logging.h"
#include "core/base/Quoting.h"
#include "tests/bench/Measuring.h"
#include "tests/ui/WindowDriver.h"

#include <QScrollBar>

#include <csignal>

using namespace rockyard;

namespace {

QString startJobPrinting(const lab::Desktop& desktop, const QString& host, const QString& name, const QString& command)
{
    const QString recipe =
        desktop.write("r.yaml", QString("format: 1\nname: %1\nbase: debian:12-slim\nrun:\n  - |\n    : %2; %3")
                                    .arg(name, QString::number(QDateTime::currentMSecsSinceEpoch()), command));
    const lab::Outcome started = lab::Desktop::cli({"build", recipe, "--host", host, "--detach"});
    require(started.status == 0, started.err);
    return started.out.trimmed();
}

/// Lines of 100 bytes on average, as a compiler's, and a coloured warning in every thousand.
QString finishedJob(const lab::Desktop& desktop, const QString& name, int lines)
{
    const QString program =
        R"(BEGIN { for (n = 1; n <= all; n++) if (n % 1000) printf "[%08d] Building CXX object )"
        R"(library/src/CMakeFiles/kernels.dir/gemm_%07x_tile%d.cpp.o -O3 -g -fPIC\n", n, n * 7, n % 977; )"
        R"(else printf "gemm.cpp:%d:3: \033[1;35mwarning: \033[0munused variable\n", n })";
    const QString id =
        startJobPrinting(desktop, "radeon", name, QString("awk -v all=%1 ").arg(lines) + shellQuote(program));
    while (lab::Desktop::cli({"job", "show", id, "--json"}).json()["state"] == "running") {
        QThread::sleep(1);
    }
    return id;
}

double timeShell(const QString& script, const QStringList& arguments)
{
    return secondsOf([&] {
        const lab::Outcome outcome = lab::runProgram(QStringList{"sh", "-c", script, "sh"} + arguments);
        require(outcome.status == 0, outcome.err);
    });
}

void benchLargeLogs(const lab::Desktop& desktop)
{
    const QString small = finishedJob(desktop, "small", 1'000'000);
    const QString large = finishedJob(desktop, "large", 10'000'000);
    const QString tiny = finishedJob(desktop, "tiny", 10);
    const auto copyOf = [&](const QString& id) { return desktop.path("build-logs/" + id + ".log"); };
    WindowDriver user;
    user.goTo("Builds");
    auto* table = user.find<RowTable>("buildTable");
    auto* view = user.find<LogView>("log");
    QTest::qWait(3000);
    StallWatch watch;
    const auto* end = view->parentWidget()->findChild<LogView*>("logEnd");
    double slowestEnd = 0;
    const auto open = [&](const QString& id, qint64 rows) {
        table->select(tiny);
        watch.waitFor([&] {
            return view->shownRows().contains("==> [succeeded] Build succeeded") && view->log() &&
                   view->log()->rowCount() < 1000;
        });
        QFile::remove(copyOf(id));
        QTest::qWait(500);
        QElapsedTimer clock;
        clock.start();
        return watch.time([&] { table->select(id); },
                          [&] {
                              if (clock.isValid() && end->isVisible() && !end->shownRows().isEmpty()) {
                                  slowestEnd = std::max(slowestEnd, static_cast<double>(clock.elapsed()) / 1000);
                                  clock.invalidate();
                              }
                              return view->log() && view->log()->rowCount() > rows &&
                                     view->shownRows().contains("==> [succeeded] Build succeeded");
                          });
    };
    const auto cat = [&](const QString& id) {
        return timeShell(R"(ssh -F "$1" radeon cat ".local/state/rockyard/jobs/*/$2/log" >/dev/null)",
                         {desktop.path("ssh_config"), id});
    };
    const double smallSeconds =
        compare("A million lines arrive", 5, [&] { return open(small, 1'000'000); }, [&] { return cat(small); });
    const double largeSeconds =
        compare("Ten million lines arrive", 5, [&] { return open(large, 10'000'000); }, [&] { return cat(large); });
    print(QString("%1 bytes; ten times the log takes %2 times as long")
              .arg(view->log()->size())
              .arg(largeSeconds / smallSeconds, 0, 'f', 1));

    print(QString("Its end is on the screen after at most %1 s").arg(slowestEnd));

    auto* query = user.find<QLineEdit>("logSearch");
    const QList<QStringList> searches{{"gemm_0abcde", "-F"},
                                      {"unused variable", "-F"},
                                      {"Building", "-F"},
                                      {"UNUSED variable", "-iF"},
                                      {"tile97[0-9]\\.cpp|cpp:[0-9]+:3", "-E"}};
    for (const QStringList& search : searches) {
        query->clear();
        user.find<QPushButton>("matchCase")->setChecked(search[1] != "-iF");
        user.find<QPushButton>("regularExpression")->setChecked(search[1] == "-E");
        const QString expected = lab::runProgram({"grep", "-c", search[1], search[0], copyOf(large)}).out.trimmed();
        const auto ours = [&] {
            const double seconds = watch.time(
                [&] {
                    query->setText({});
                    query->setText(search[0]);
                    QTest::keyClick(query, Qt::Key_Return);
                },
                [&] { return user.textOf("logStatus").contains("line"); });
            require(user.textOf("logStatus").remove(QRegularExpression(R"(\D)")) == expected,
                    "the count differs from grep's");
            return seconds;
        };
        compare(QString("Search for %1 (%2 lines)").arg(search[0], expected), 5, ours,
                [&] { return timeShell(R"(LC_ALL=C grep -c "$@")", {search[1], search[0], copyOf(large)}); });
    }
    for (int jump = 0; jump < 200; ++jump) {
        watch.time([&] { view->showRow(jump * 49'999LL); }, [] { return true; });
    }
    print(QString("At most %1 MB, longest stall %2 ms").arg(peakMegabytes()).arg(watch.longest));
}

void benchLatency(const lab::Desktop& desktop, const QString& host)
{
    constexpr int lines = 60;
    const QString id = startJobPrinting(desktop, host, "clock",
                                        QString("sleep 6; for n in $(seq %1); do date +at%s%3N; sleep 0.23; done")
                                            .replace("%1", QString::number(lines)));
    WindowDriver user;
    user.goTo("Builds");
    user.find<RowTable>("buildTable")->select(id);
    const LogView* view = user.find<LogView>("log");
    std::map<qint64, qint64> delays;
    StallWatch().waitFor([&] {
        for (const QString& row : view->shownRows().filter(QRegularExpression(R"(at\d{13}$)"))) {
            const qint64 written = row.right(13).toLongLong();
            delays.try_emplace(written, QDateTime::currentMSecsSinceEpoch() - written);
        }
        return delays.size() == lines;
    });
    std::vector<qint64> sorted;
    std::ranges::transform(delays, std::back_inserter(sorted), [](const auto& delay) { return delay.second; });
    std::ranges::sort(sorted);
    print(QString("From a step on %1 to the screen: median %2 ms, longest %3 ms")
              .arg(host)
              .arg(sorted[lines / 2])
              .arg(sorted.back()));
}

} // namespace

int main(int argc, char** argv)
try {
    std::signal(SIGPIPE, SIG_IGN);
    const QApplication application(argc, argv);
    const QString part = QApplication::arguments().value(1);
    const lab::Desktop desktop;
    startLogging(QDir::tempPath(), "bench");
    for (const char* host : {"radeon", "mi210", "mi300x"}) {
        lab::Desktop::addHost(host);
        if (part != "large") {
            benchLatency(desktop, host);
        }
    }
    if (part != "latency") {
        benchLargeLogs(desktop);
    }
    return 0;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
