// Run by tests/bench/shells. docs/speed.md has the method.
#include "core/base/Logging.h"
#include "core/remote/LocalConnection.h"
#include "tests/bench/Measuring.h"
#include "tests/ui/WindowDriver.h"
#include "ui/terminal/TerminalText.h"

#include <csignal>

using namespace rockyard;

namespace {

QStringList sshWithTerminal(const QString& host, const QString& command)
{
    return {"ssh", "-F", qEnvironmentVariable("ROCKYARD_SSH_CONFIG"), "-t", host, command};
}

void settle()
{
    QTest::qWait(1200);
}

double secondsToPrompt(const QStringList& words)
{
    Channel channel;
    const double seconds = secondsOf([&] {
        channel = std::make_shared<LocalConnection>()->open(Command::program(words, TerminalSize()));
        for (QByteArray seen; !seen.endsWith("$ ") && !seen.endsWith("# ");) {
            const Output output = channel->read({});
            require(!output.status, seen += output.out);
        }
    });
    channel->write("exit\n");
    while (!channel->read({}).status) {
    }
    settle();
    return seconds;
}

/// Watches the terminal's changes, since reading its text at every beat would slow what is measured.
double secondsToText(WindowDriver& user, const std::function<void()>& action, const QString& text)
{
    QEventLoop loop;
    bool isDue = false;
    QTimer beat;
    QObject::connect(&beat, &QTimer::timeout, [&] {
        if (std::exchange(isDue, false) && user.textOf("terminal").contains(text)) {
            loop.quit();
        }
    });
    return secondsOf([&] {
        action();
        TerminalScreen& screen = user.visible<TerminalView>("terminal")->terminal();
        QObject::connect(&screen, &TerminalScreen::changed, &loop, [&isDue] { isDue = true; });
        beat.start(2);
        loop.exec();
    });
}

void benchPrompts(const QString& host)
{
    constexpr int rounds = 9;
    WindowDriver user;
    user.goTo("Containers");
    user.showTab("containerTabs", 1);
    user.type("containerSearch", host + " debian");
    user.clickRow("imageTable", "debian:12-slim");
    settle();
    const auto open = [&user](const QString& button) {
        QWidget* widget = user.find(button);
        const double seconds =
            secondsToText(user, [widget] { QTest::mouseClick(widget, Qt::LeftButton); }, "dev@debian-dev:");
        settle();
        user.click("closeTab");
        settle();
        return seconds;
    };
    const auto launch = [&] {
        lab::Desktop::cli({"container", "remove", "debian-dev", "--host", host, "--with-home"});
        return open("launchImage");
    };
    const QString run = "docker run -it --rm --network=host --device /dev/kfd --device /dev/dri debian:12-slim bash";
    compare(host + ", a new container", rounds, launch, [&] { return secondsToPrompt(sshWithTerminal(host, run)); });
    user.showTab("containerTabs", 0);
    user.clickRow("containerTable", "debian-dev");
    settle();
    compare(
        host + ", a running container", rounds, [&] { return open("openShell"); },
        [&] { return secondsToPrompt(sshWithTerminal(host, "docker exec -it debian-dev bash")); });
}

void benchFlood(const QString& host)
{
    lab::Desktop::cli({"launch", "debian:12-slim", "--host", host, "--detach"});
    const QString make = R"(seq -f "[%08g] Building CXX object library/src/CMakeFiles/kernels.dir/gemm.cpp.o" 900000 |
        sed 's/Building/\x1b[32m&\x1b[0m/' | head -c 50000000 >/tmp/flood)";
    lab::Desktop::cli({"shell", "debian-dev", "--host", host, "--", "sh", "-c", make});
    WindowDriver user;
    user.goTo("Containers");
    user.type("containerSearch", host);
    user.clickRow("containerTable", "debian-dev");
    user.click("openShell");
    user.click("enlargeTerminal");
    user.awaitText("terminal", {"dev@debian-dev:"});
    auto* view = user.find<TerminalView>("terminal");
    StallWatch watch;
    const auto lineAtCursor = [&screen = view->terminal()] {
        return GridParagraph(screen.grid(), screen.cursor().line).text();
    };
    const auto isAtPrompt = [&] { return lineAtCursor().trimmed() == "done$"; };
    const auto ours = [&] {
        WindowDriver::enter(view, "clear; PS1='ready$ '\n");
        settle();
        WindowDriver::enter(view, "cat /tmp/flood; echo; PS1='done$ '");
        return watch.time([view] { WindowDriver::enter(view, "\n"); }, isAtPrompt);
    };
    const auto inXterm = [&](const QString& command) {
        const TerminalSize size = view->terminal().size();
        const QStringList xterm{"xterm", "-geometry", QString("%1x%2").arg(size.columns).arg(size.rows),
                                "-sl",   "10000",     "-e"};
        return secondsOf(
            [&] { lab::runProgram(xterm + sshWithTerminal(host, "docker exec -it debian-dev " + command)); });
    };
    compare(host + ", 50 MB", 5, ours, [&] { return inXterm("cat /tmp/flood") - inXterm("true"); });
    WindowDriver::enter(view, "yes $(seq 30)\n");
    settle();
    const double interrupt = watch.time([view] { QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier); }, isAtPrompt);
    print(QString("%1: Ctrl-C through a flood %2 s, longest stall %3 ms")
              .arg(host)
              .arg(interrupt, 0, 'f', 2)
              .arg(watch.longest));
}

} // namespace

int main(int argc, char** argv)
try {
    std::signal(SIGPIPE, SIG_IGN);
    const QApplication application(argc, argv);
    const QString part = QApplication::arguments().value(1);
    startLogging(QDir::tempPath(), "bench");
    // The first has tmux, and the second not.
    for (const char* host : {"mi300x", "mi210"}) {
        const lab::Desktop desktop;
        lab::Desktop::addHost(host);
        if (part != "flood") {
            benchPrompts(host);
        }
        if (part != "prompt") {
            benchFlood(host);
        }
    }
    return 0;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
