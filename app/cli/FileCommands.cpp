#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SyncOutput.h"
#include "core/files/Download.h"
#include "core/files/SyncedFolders.h"
#include "core/inventory/Inventory.h"

#include <QElapsedTimer>

#include <unistd.h>

namespace rockyard::cli {
namespace {

Json syncJson(const SyncResult& files)
{
    return {{"sent", shownPaths(files.sent)},
            {"deleted", shownPaths(files.deleted)},
            {"kept", shownPaths(files.kept)},
            {"skipped", shownPaths(files.skipped)}};
}

struct SyncOptions : OnHost {
    const QString& folder = syntax.text("FOLDER", "The folder on this computer", {.required = true});
    const QString& target = syntax.text("--to", "The folder on the host to sync it to", {.required = true});
    const bool& watch = syntax.flag("--watch", "Keep sending changes until you press Ctrl-C");
    const bool& yes = largeSyncOption(syntax);
    const QStringList& mine =
        syntax.texts("--use-mine", "Resolve a conflict by overwriting the host's file with yours; may be repeated",
                     {.repeated = true});
    const QStringList& theirs =
        syntax.texts("--use-hosts", "Resolve a conflict by overwriting your file with the host's; may be repeated",
                     {.repeated = true});

    void check() const
    {
        if (target.isEmpty()) {
            refuseUsage("--to needs a path");
        }
    }
};

void settle(const Context& context, const SyncRequest& request, const QStringList& names, Winner winner)
{
    Paths paths;
    std::ranges::transform(names, std::back_inserter(paths), &QString::toStdString);
    if (!std::ranges::all_of(paths, staysInside)) {
        throw Error("Name a conflicting file by its path within the synced folder.",
                    "Write it as the sync has listed it.");
    }
    if (!paths.empty()) {
        settleKeptFiles(context.services, request, paths, winner, context.stop);
    }
}

[[noreturn]] void watchFolder(const Context& context, const SyncRequest& request)
{
    Paths skipped;
    const auto report = [&](const SyncStatus& status) {
        SyncResult news = status.files;
        if (status.state == SyncStatus::State::Paused && status.problem) {
            printNote("Paused. " + status.problem->message());
        } else if (status.state == SyncStatus::State::Synced && context.json) {
            printLine(jsonText(syncJson(news)));
        } else if (status.state == SyncStatus::State::Synced) {
            news.skipped = std::exchange(skipped, news.skipped) == news.skipped ? Paths() : news.skipped;
            const QStringList lines = describeSync(news);
            printLine(lines.isEmpty() ? "Up to date." : lines.join('\n'));
        }
    };
    keepInSync(context.services, request, report, context.stop);
}

int filesSync(const Context& context, const SyncOptions& options)
{
    settleLogin(context, options.host);
    SyncRequest request{options.folder, storedHost(context.services, options.host).name, options.target};
    requireLocalFolder(request.folder);
    SyncResult result;
    askingAboutLargeSync(context, [&](bool agrees) {
        request.agreesToSize = agrees || options.yes;
        settle(context, request, options.theirs, Winner::Host);
        settle(context, request, options.mine, Winner::ThisComputer);
        if (options.watch) {
            watchFolder(context, request);
        }
        const auto logIn = [&] { return connectTo(context.services, request.host, context.stop); };
        result = FolderSync(context.services.folders, request)
                     .run(std::async(std::launch::async, logIn).share(), {}, context.stop);
    });
    const QStringList lines = describeSync(result);
    printResult(context, syncJson(result), lines.isEmpty() ? "Up to date." : lines.join('\n'));
    if (!result.kept.empty()) {
        printNote("Resolve each conflict with --use-mine FILE or --use-hosts FILE.");
    }
    return result.kept.empty() ? 0 : 1;
}

struct TransferOptions : OnHost {
    const QString& container = syntax.text("--container", "Treat the host's paths as paths inside this container");
    const bool& replace = syntax.flag("--replace", "Overwrite files that differ");
};

int transferFiles(const Context& context, const TransferOptions& options,
                  const std::function<Transfer(const Place&, const FileProgress&)>& work)
{
    settleLogin(context, options.host);
    Place place{connectTo(context.services, options.host, context.stop)};
    if (!options.container.isEmpty()) {
        const HostSession host = logInAndProbe(context, options.host);
        place.container = findContainer(host, options.container, Whose::Ours, context.stop).name;
        place.engine = host.facts.requireEngine().command;
    }
    QElapsedTimer shown;
    shown.start();
    const auto progress = [&shown](qint64 done, qint64 total) {
        if (shown.elapsed() > 500 && isatty(STDERR_FILENO) != 0) {
            shown.restart();
            writeBytes(STDERR_FILENO, QString("%1 of %2\x1b[K\r").arg(formatBytes(done), formatBytes(total)).toUtf8());
        }
    };
    try {
        const Transfer transfer = work(place, progress);
        std::ranges::for_each(describeSync({.skipped = transfer.skipped}), printNote);
        return printResult(context,
                           {{"path", transfer.path},
                            {"copied", shownPaths(transfer.copied)},
                            {"skipped", shownPaths(transfer.skipped)}},
                           transfer.path);
    } catch (const WouldOverwrite& taken) {
        throw Error(taken.summary(), "Choose another folder, or add --replace.");
    }
}

struct GetOptions : TransferOptions {
    const QString& path = syntax.text("PATH", "The host's file or folder", {.required = true});
    const QString& folder = syntax.text("--to", "The folder on this computer to download it to", {.required = true});
};

int filesGet(const Context& context, const GetOptions& options)
{
    return transferFiles(context, options, [&](const Place& place, const FileProgress& progress) {
        return download(place, options.path, options.folder, options.replace, progress, context.stop);
    });
}

struct PutOptions : TransferOptions {
    const QStringList& paths =
        syntax.texts("PATH", "The files and folders on this computer to upload", {.required = true});
    const QString& folder = syntax.text("--to", "The folder on the host to upload them to", {.required = true});
};

int filesPut(const Context& context, const PutOptions& options)
{
    return transferFiles(context, options, [&](const Place& place, const FileProgress& progress) {
        return upload(options.paths, {place, options.folder}, options.replace, progress, context.stop);
    });
}

} // namespace

void declareFileCommands(Syntax program)
{
    const Syntax files = program.group("files", "Copy files between this computer and a host");
    files.command("sync", "Sync a folder on this computer to a host", filesSync);
    files.command("get", "Download a file or a folder", filesGet);
    files.command("put", "Upload files and folders", filesPut);
}

} // namespace rockyard::cli
