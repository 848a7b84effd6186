#include "core/inventory/Inventory.h"

#include "core/base/LogFilter.h"
#include "core/base/Task.h"
#include "core/base/Text.h"
#include "core/remote/KeyFile.h"

#include <QDir>
#include <QRegularExpression>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

constexpr int longestNote = 2000;

QRegularExpression wholeText(const char* pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                              QRegularExpression::UseUnicodePropertiesOption);
}

void requireMatch(const QString& text, const QRegularExpression& form, const QString& what, const QString& advice)
{
    if (!form.match(text).hasMatch()) {
        throw Error(text.isEmpty() ? tr("The %1 is missing.").arg(what)
                                   : tr("'%1' is not a valid %2.").arg(text.left(80), what),
                    advice);
    }
}

// The address and the user may end up in a ProxyCommand, so they hold nothing that a shell would act on.
void requireSafeDestination(const Host& host)
{
    static const QRegularExpression address = wholeText(R"([\w:][\w.:%+/-]{0,252})");
    static const QRegularExpression user = wholeText(R"(((\w[\w.-]{0,63}\\)?\w[\w.@-]{0,127})?)");
    requireMatch(host.address, address, "address",
                 tr("Give a host name, an IP address or an alias from your ssh configuration."));
    requireMatch(host.user, user, tr("user name"),
                 tr("Use letters, digits and . _ @ - only, with or without DOMAIN\\ before them."));
}

QStringList tidyTags(const QStringList& given)
{
    static const QRegularExpression separator("[,;|\n]");
    QStringList tags;
    QSet<QString> seen;
    for (const QString& written : plainText(given.join(',').toUtf8()).split(separator)) {
        if (const QString tag = written.simplified(); !tag.isEmpty() && !seen.contains(tag.toCaseFolded())) {
            seen << tag.toCaseFolded();
            tags << tag;
        }
    }
    return tags;
}

Error nameIsTaken(const QString& name)
{
    return {tr("There is already a host called '%1'.").arg(name), tr("Choose another name.")};
}

} // namespace

Host checkedHost(Host host)
{
    static const QRegularExpression name = wholeText(R"(\w[\w.-]{0,127})");
    static const QRegularExpression engine = wholeText(qPrintable('(' + knownEngines().join('|') + ")?"));
    requireSafeDestination(host);
    requireMatch(host.name, name, tr("host name"),
                 tr("Use up to 128 letters, digits, dots, dashes and underscores, starting with a letter or a digit."));
    requireMatch(host.engine, engine, "engine", tr("Choose %1.").arg(knownEngines().join(tr(" or "))));
    host.jump.remove(' ');
    for (const QString& hop : host.jump.isEmpty() ? QStringList() : host.jump.split(',')) {
        requireSafeDestination(parseDestination(hop));
    }
    if (!host.keyFile.isEmpty()) {
        host.keyFile = QFileInfo(expandHome(host.keyFile, QDir::homePath())).absoluteFilePath();
    }
    static const QRegularExpression folder = wholeText(R"((~?/[^\x00-\x1f]*)?)");
    requireMatch(host.jobFolder, folder, tr("job folder"), tr("Give a path on the host that starts with / or ~/."));
    host.slurmDefaults.flags();
    host.tags = tidyTags(host.tags);
    host.note = plainText(host.note.toUtf8());
    if (host.note.size() > longestNote) {
        throw Error(tr("The note is longer than the limit of %1 characters.").arg(longestNote), tr("Shorten it."));
    }
    return host;
}

QDateTime parseReservationEnd(const QString& text)
{
    static const QRegularExpression form(R"(^(.*?)(?:[ T](\d\d?:\d\d.*))?$)");
    const QRegularExpressionMatch parts = form.match(text.simplified());
    // A spreadsheet saves dates in its own language's order, which is fine as long as only one order fits.
    QSet<QDate> readings;
    for (const char* format : {"yyyy-M-d", "yyyy/M/d", "yyyy.M.d", "d.M.yyyy", "d/M/yyyy", "M/d/yyyy", "d MMM yyyy",
                               "d-MMM-yyyy", "MMM d, yyyy"}) {
        readings << QLocale::c().toDate(parts.captured(1), format);
    }
    readings.remove({});
    const QDate day = readings.size() == 1 ? *readings.begin() : QDate();
    QString time = parts.captured(2).isEmpty() ? "23:59" : parts.captured(2);
    time.prepend(time.indexOf(':') == 1 ? "0" : "");
    const QDateTime end = QDateTime::fromString(day.toString(Qt::ISODate) + 'T' + time, Qt::ISODate);
    if (!text.trimmed().isEmpty() && !end.isValid()) {
        throw Error(
            QString(readings.size() > 1 ? tr("'%1' could be either of two dates.") : tr("Can't read '%1' as a date."))
                .arg(text.left(80)),
            tr("Write the year first, as in 2027-01-31 or 2027-01-31 18:00."));
    }
    return end;
}

QString formatReservationEnd(const QDateTime& end)
{
    return end.toLocalTime().toString("yyyy-MM-dd HH:mm");
}

Host storedHost(const Services& services, const QString& name)
{
    if (const std::optional<Host> host = services.database.host(name)) {
        return *host;
    }
    QStringList names;
    std::ranges::transform(services.database.hosts(), std::back_inserter(names), &Host::name);
    throw Error(tr("There is no host called '%1'.").arg(name),
                suggestion(name, names) + tr(" 'rockyard-cli host add' adds one."));
}

std::vector<Host> withSshDefaults(const std::vector<Host>& hosts, const std::stop_token& stop)
{
    return mapConcurrently(hosts, [&stop](Host host) {
        try {
            if (!host.isLocal() && (host.port == 0 || host.user.isEmpty())) {
                const SshSettings settings = resolveSshSettings(host, stop);
                host.port = settings.port;
                host.user = settings.user;
            }
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what()); // A broken ssh configuration must not hide the inventory.
        }
        return host;
    });
}

Host addHost(const Services& services, Host host)
{
    host = checkedHost(std::move(host));
    if (!host.keyFile.isEmpty()) {
        KeyFile::read(host.keyFile);
    }
    services.database.changeHosts([&host](HostTable& table) {
        if (table.find(host.name)) {
            throw nameIsTaken(host.name);
        }
        table.insert(host);
    });
    return host;
}

Host updateHost(const Services& services, const Host& before, Host after)
{
    after = checkedHost(std::move(after));
    if (before.isLocal() && (after.name != before.name || after.login() != before.login())) {
        throw Error(tr("The host 'local' is this computer, and has no login or other name."),
                    tr("Add another host instead."));
    }
    if (!after.keyFile.isEmpty() && after.keyFile != before.keyFile) {
        KeyFile::read(after.keyFile);
    }
    services.database.changeHosts([&](HostTable& table) {
        const std::optional<Host> stored = table.find(before.name);
        if (!stored) {
            throw Error(tr("%1 was removed or renamed meanwhile.").arg(before.name),
                        tr("Add it again if you need it."));
        }
        if (const std::optional<Host> other = table.find(after.name); other && other->name != stored->name) {
            throw nameIsTaken(after.name);
        }
        const auto keepUnedited = [&](auto... field) {
            ((after.*field = after.*field == before.*field ? (*stored).*field : after.*field), ...);
        };
        keepUnedited(&Host::address, &Host::port, &Host::user, &Host::keyFile, &Host::engine, &Host::tags, &Host::jump,
                     &Host::sudo, &Host::note, &Host::reservedUntil, &Host::buildsAtOnce, &Host::keepDays,
                     &Host::jobFolder, &Host::hostNetwork, &Host::slurm, &Host::slurmDefaults);
        table.update(stored->name, after);
    });
    return after;
}

void tagHosts(const Services& services, const QStringList& names, const QStringList& added, const QStringList& removed)
{
    services.database.changeHosts([&, unwanted = tidyTags(removed)](HostTable& table) {
        for (const QString& name : names) {
            if (std::optional<Host> host = table.find(name)) {
                host->tags.removeIf([&](const QString& tag) { return unwanted.contains(tag, Qt::CaseInsensitive); });
                host->tags = tidyTags(host->tags + added);
                table.update(host->name, *host);
            }
        }
    });
}

RemovedHosts removeHosts(const Services& services, const QStringList& names)
{
    if (names.contains(localHostName, Qt::CaseInsensitive)) {
        throw Error(tr("The host 'local' is this computer, and can't be removed."), tr("Name another host."));
    }
    RemovedHosts removed;
    services.database.changeHosts([&](HostTable& table) { removed = table.remove(names); });
    return removed;
}

void restoreHosts(const Services& services, const RemovedHosts& removed)
{
    services.database.changeHosts([&removed](HostTable& table) {
        for (const Host& host : removed.hosts) {
            if (table.find(host.name)) {
                throw Error(tr("Another host is now called '%1'.").arg(host.name),
                            tr("Rename that one, and undo again."));
            }
        }
        table.restore(removed);
    });
}

std::shared_ptr<Connection> connectTo(Services& services, const QString& name, const std::stop_token& stop,
                                      const Prompter& prompter)
{
    return services.connections.to(storedHost(services, name), stop, prompter);
}

} // namespace rockyard
