// Run by tests/bench/hosts, which describes the method.
#include "core/base/Logging.h"
#include "core/base/Quoting.h"
#include "core/inventory/Inventory.h"
#include "tests/bench/FirstPaint.h"
#include "tests/bench/Measuring.h"
#include "tests/support/Lab.h"
#include "ui/widgets/RowTable.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>

#include <csignal>

using namespace rockyard;

namespace {

/// Every address is a host of its own, with its own line in known_hosts. One sshd answers them all.
void listHosts(const lab::Desktop& desktop, int count)
{
    const QString key = readTextFile(lab::file("known_hosts")).section("22201 ", 1).section('\n', 0, 0);
    QString table = "name,address,port,user,tags\n";
    QString known;
    QString addresses;
    for (int number = 0; number < count; ++number) {
        const QString address = QString("127.1.%1.%2").arg(number / 250).arg(number % 250 + 1);
        table += QString("gpu%1,%2,22230,dev,rack-%3\n").arg(number).arg(address).arg(number / 20);
        known += QString("[%1]:22230 %2\n").arg(address, key);
        addresses += address + '\n';
    }
    desktop.write("known_hosts", known);
    desktop.write("addresses", addresses);
    require(lab::Desktop::cli({"host", "import", desktop.write("hosts.csv", table)}).status == 0, "the import");
}

double timeSshClients(const lab::Desktop& desktop, const Command& command, int count)
{
    const QString script =
        desktop.write("script", "set -- " + shellJoin(command.arguments) + '\n' + command.script + "\necho '@@ end'");
    const QString client = R"(ssh -F "$1" -p 22230 -l dev "$3" sh <"$2")";
    lab::Outcome outcome;
    const double seconds = secondsOf([&] {
        outcome = lab::runProgram({"xargs", "-a", desktop.path("addresses"), "-P", "32", "-n", "1", "sh", "-c", client,
                                   "sh", desktop.path("ssh_config"), script});
    });
    require(outcome.out.count("@@ end") == count, "ssh: " + outcome.err);
    return seconds;
}

void benchProbes()
{
    constexpr int count = 100;
    const lab::Desktop desktop;
    listHosts(desktop, count);
    QStringList arguments{"host", "probe", "--json"};
    for (int number = 0; number < count; ++number) {
        arguments << QString("gpu%1").arg(number);
    }
    const auto firstProbe = [&] {
        lab::Outcome outcome;
        const double seconds = secondsOf([&] { outcome = lab::Desktop::cli(arguments); });
        require(outcome.status == 0 && outcome.out.count("BuildKit") == count, outcome.err);
        return seconds;
    };
    compare("First probe of 100 hosts", 3, firstProbe,
            [&] { return timeSshClients(desktop, probeCommand({}), count); });

    Services services(Folders::fromEnvironment());
    std::vector<Host> hosts = services.database.hosts();
    hosts.erase(hosts.begin());
    const auto probes = mapConcurrently(hosts, [&](const Host& host) { return probeHost(services, host, {}); });
    const auto refresh = [&] {
        mapConcurrently(probes, [](const ProbeResult& last) {
            const LiveUse use = refreshLiveUse(*last.connection.lock(), *last.facts, last.use, {});
            require(use.gpus.size() == 2, "live use");
            return use;
        });
    };
    compare(
        "Refresh of their live use", 3, [&] { return secondsOf(refresh); },
        [&] { return timeSshClients(desktop, liveUseCommand(), count); });
}

double timeOpening(const QString& program, const QStringList& arguments)
{
    QProcess process;
    const double seconds = secondsOf([&] {
        process.start(QCoreApplication::applicationDirPath() + '/' + program, arguments);
        require(process.waitForReadyRead(), program + " did not paint");
    });
    process.kill();
    process.waitForFinished();
    return seconds;
}

/// Searches, sorts, scrolls, selects and changes pages, one step a call.
void useTheWindow(MainWindow& window, int step)
{
    auto* table = window.findChild<RowTable*>("hostTable");
    switch (step % 10) {
    case 0:
    case 2:
        window.findChild<QLineEdit*>("hostSearch")->setText(step % 10 == 0 ? "2 free gfx942" : "");
        break;
    case 3:
        table->header()->setSortIndicator(step / 10 % 7, Qt::DescendingOrder);
        break;
    case 4:
        table->verticalScrollBar()->setValue(step * 37 % 1000);
        break;
    case 7:
        window.findChild<QListWidget*>("navigation")->setCurrentRow(step / 10 % 4);
        break;
    case 8:
        window.findChild<QListWidget*>("navigation")->setCurrentRow(0);
        break;
    default:
        table->select(QString("gpu%1").arg(step * 13 % 1000));
    }
}

/// Until every host has answered, and for half a minute of live use after that. It gives up after ten minutes.
void watchForStalls(MainWindow& window)
{
    const QAbstractItemModel* model = window.findChild<RowTable*>("hostTable")->model();
    QElapsedTimer sinceBeat;
    qint64 longest = 0;
    int step = 0;
    int stepOfLongest = 0;
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&heartbeat, &QTimer::timeout, [&] {
        const qint64 gap = sinceBeat.isValid() ? sinceBeat.elapsed() : 0;
        if (gap > longest) {
            longest = gap;
            stepOfLongest = step - 1;
        }
        sinceBeat.start();
    });
    int stepsLeft = 120;
    qsizetype ready = 0;
    QTimer user;
    QObject::connect(&user, &QTimer::timeout, [&] {
        useTheWindow(window, step++);
        ready = model->match(model->index(0, 1), Qt::DisplayRole, "Ready", -1, Qt::MatchExactly).size();
        if ((ready >= 1000 && --stepsLeft == 0) || step > 2400) {
            QCoreApplication::exit();
        }
    });
    QTimer::singleShot(0, &heartbeat, [&] { heartbeat.start(2); });
    user.start(250);
    QApplication::exec();
    print(QString("With %1 of 1,000 connected and in use: at most %2 MB, longest stall %3 ms (step %4)")
              .arg(ready)
              .arg(peakMegabytes())
              .arg(longest)
              .arg(stepOfLongest));
    window.findChild<QLineEdit*>("hostSearch")->clear();
    for (int row = 0; row < model->rowCount(); ++row) {
        if (const QString state = model->index(row, 1).data().toString(); state != "Ready") {
            print(model->index(row, 0).data().toString() + ": " + state);
        }
    }
}

/// As app/main.cpp does it.
int openWindow(int argc, char** argv, bool toWatch)
{
    const QApplication application(argc, argv);
    const Folders folders = Folders::fromEnvironment();
    startLogging(folders.state, "rockyard");
    Services services(folders);
    MainWindow window(services);
    window.show();
    if (toWatch) {
        watchForStalls(window);
        return 0;
    }
    const FirstPaint announcer(window);
    return QApplication::exec();
}

void benchWindow()
{
    const lab::Desktop desktop;
    listHosts(desktop, 1000);
    compare(
        "Opening the window with 1,000 hosts", 15, [] { return timeOpening("HostBench", {"open"}); },
        [] { return timeOpening("EmptyWindow", {}); });
    auto watched = std::async(std::launch::async,
                              [] { return QProcess::execute(QCoreApplication::applicationFilePath(), {"watch"}); });
    double longest = 0;
    for (bool ended = false; !ended;) {
        longest = std::max(longest, secondsOf([&] {
                               ended = watched.wait_for(std::chrono::milliseconds(2)) == std::future_status::ready;
                           }));
    }
    require(watched.get() == 0, "the window");
    print(QString("The longest stall of an idle process meanwhile: %1 ms").arg(qRound(longest * 1000)));
}

} // namespace

int main(int argc, char** argv)
try {
    std::signal(SIGPIPE, SIG_IGN);
    const QByteArray part = argc > 1 ? argv[1] : "";
    if (part == "open" || part == "watch") {
        return openWindow(argc, argv, part == "watch");
    }
    const QCoreApplication application(argc, argv);
    startLogging(QDir::tempPath(), "bench");
    if (part != "window") {
        benchProbes();
    }
    if (part != "probes") {
        benchWindow();
    }
    return 0;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
