#include "app/cli/CommandLine.h"
#include "app/cli/Console.h"
#include "core/base/Logging.h"

#include <QCoreApplication>

#include <csignal>
#include <cstdio>
#include <thread>

using namespace rockyard;

namespace {

constexpr int interruptedStatus = 130;

/// Turns the first Ctrl-C or TERM into a stop request, so that the command can tidy up. A second one ends it at once.
std::stop_token stopOnSignal()
{
    sigset_t watched;
    sigemptyset(&watched);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&watched, number);
    }
    pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    const std::stop_source source;
    std::thread([watched, stopper = source]() mutable {
        int number = 0;
        sigwait(&watched, &number);
        stopper.request_stop();
        sigwait(&watched, &number);
        _exit(interruptedStatus);
    }).detach();
    return source.get_token();
}

int fail(const Error& error, bool asJson)
{
    cli::printError(error);
    if (asJson) {
        cli::printJson({{"error", error}});
    }
    return 1;
}

} // namespace

int main(int argc, char** argv)
try {
    const std::stop_token stop = stopOnSignal();
    std::signal(SIGPIPE, SIG_IGN);
    // Read before Qt sees them: it would take options of its own out of the user's command.
    QStringList arguments;
    std::transform(argv + 1, argv + argc, std::back_inserter(arguments),
                   [](const char* word) { return QString(word); });
    const cli::CommandLine line = cli::parseCommandLine(arguments);
    if (!line.run) {
        return line.exitStatus;
    }
    try {
        const Folders folders = Folders::fromEnvironment();
        startLogging(folders.state, "rockyard-cli");
        int programOnly = 1;
        const QCoreApplication application(programOnly, argv);
        Services services(folders);
        if (const std::optional<Error> notice = services.database.damageNotice()) {
            cli::printError(*notice);
        }
        return line.run({services, line.json, stop});
    } catch (const Error& error) {
        return fail(error, line.json);
    }
} catch (const Cancelled&) {
    return interruptedStatus;
} catch (const std::exception& exception) {
    std::fprintf(stderr, "%s\n", unexpectedError(exception).what());
    return 1;
}
