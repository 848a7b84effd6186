#include "app/cli/SyncOutput.h"

#include "app/cli/Console.h"
#include "core/base/LogFilter.h"
#include "core/launch/SyncedLaunch.h"

#include <unistd.h>

namespace rockyard::cli {

void askingAboutLargeSync(const Context& context, const std::function<void(bool agrees)>& work)
{
    try {
        work(false);
    } catch (const LargeSync& large) {
        if (!canAsk() ||
            !ask(large.message() + " Send it? [y/N] ", Echo::On, context.stop).startsWith('y', Qt::CaseInsensitive)) {
            throw Error(large.summary(), large.advice() + " Choose another folder, or add --yes.");
        }
        work(true);
    }
}

QStringList describeSync(const SyncResult& files)
{
    constexpr qsizetype mostNames = 20;
    QStringList lines;
    for (const auto& [title, paths] : {std::pair("Sent", &files.sent),
                                       {"Deleted", &files.deleted},
                                       {"Skipped", &files.skipped},
                                       {"Conflicts, left as they are on the host", &files.kept}}) {
        if (const QStringList names = shownPaths(*paths); !names.isEmpty()) {
            const QString rest =
                names.size() > mostNames ? QString(" and %1 more").arg(names.size() - mostNames) : QString();
            lines << QString("%1: %2%3")
                         .arg(title, plainText(names.mid(0, mostNames).join(", ").toUtf8()).simplified(), rest);
        }
    }
    return lines;
}

std::jthread syncBehindShell(const Context& context, const QString& host, const QString& folder)
{
    const auto follow = [&services = context.services, host, folder](const std::stop_token& stop) {
        QString told;
        const auto report = [&told](const SyncStatus& status) {
            const QString trouble = status.problem ? "The sync is paused. " + status.problem->message()
                                                   : describeSync({.kept = status.files.kept}).join(' ');
            if (std::exchange(told, trouble) != trouble && !trouble.isEmpty()) {
                writeBytes(STDERR_FILENO, ("\r\n" + trouble + "\r\n").toUtf8()); // The terminal is raw.
            }
        };
        try {
            keepInSync(services, syncRequestFor(host, folder), report, stop);
        } catch (const LargeSync& large) {
            report({.problem = large});
        } catch (const Cancelled&) {
            return; // The shell has ended.
        }
    };
    return folder.isEmpty() ? std::jthread() : std::jthread(follow);
}

} // namespace rockyard::cli
