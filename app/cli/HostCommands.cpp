#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/inventory/HostSheet.h"
#include "core/inventory/Import.h"
#include "core/inventory/Inventory.h"
#include "core/probe/Cluster.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

QJsonObject hostJson(const Host& host)
{
    return {{"name", host.name},
            {"address", host.address},
            {"port", host.port == 0 ? QJsonValue() : host.port},
            {"user", textOrNull(host.user)},
            {"key", textOrNull(host.keyFile)},
            {"jump", textOrNull(host.jump)},
            {"engine", textOrNull(host.engine)},
            {"sudo", host.sudo},
            {"tags", QJsonArray::fromStringList(host.tags)},
            {"note", textOrNull(host.note)},
            {"buildsAtOnce", host.buildsAtOnce},
            {"keepDays", host.keepDays},
            {"jobFolder", textOrNull(host.jobFolder)},
            {"network", host.hostNetwork ? "host" : "engine"},
            {"slurm", host.slurm ? host.slurmDefaults.toJson() : QJsonValue()},
            {"reservedUntil", textOrNull(host.reservedUntil.toUTC().toString(Qt::ISODate))}};
}

int reportChange(const Context& context, const Host& host, const QString& sentence)
{
    if (context.options.json) {
        printJson(hostJson(host));
    } else {
        printLine(sentence);
    }
    return 0;
}

/// An option that was not given is null, and one that was given empty clears its field.
Host withOptions(Host host, const Options& options)
{
    if (!options.destination.isNull()) {
        const Host destination = parseDestination(options.destination);
        std::tie(host.address, host.port, host.user) =
            std::tie(destination.address, destination.port, destination.user);
    }
    for (const auto& [field, given] : {std::pair(&host.name, &options.newName),
                                       {&host.keyFile, &options.key},
                                       {&host.jump, &options.jump},
                                       {&host.engine, &options.engine},
                                       {&host.jobFolder, &options.jobFolder},
                                       {&host.slurmDefaults.partition, &options.slurm.partition},
                                       {&host.slurmDefaults.account, &options.slurm.account},
                                       {&host.slurmDefaults.time, &options.slurm.time},
                                       {&host.note, &options.note}}) {
        *field = given->isNull() ? *field : *given;
    }
    if (!options.reservedUntil.isNull()) {
        host.reservedUntil = parseReservationEnd(options.reservedUntil);
    }
    host.slurm = options.isLoginNode.value_or(host.slurm);
    host.slurmDefaults =
        SlurmRequest{.cpus = options.slurm.cpus, .gigabytes = options.slurm.gigabytes}.over(host.slurmDefaults);
    if (!host.slurm && options.slurm != SlurmRequest()) {
        throw notALoginNode(host.name);
    }
    host.sudo = options.sudo.value_or(host.sudo);
    host.buildsAtOnce = options.buildsAtOnce.value_or(host.buildsAtOnce);
    host.keepDays = options.keepDays.value_or(host.keepDays);
    host.hostNetwork = options.network.isEmpty() ? host.hostNetwork : options.network == "host";
    host.tags << options.tags;
    host.tags.removeIf(
        [&options](const QString& tag) { return options.unwantedTags.contains(tag, Qt::CaseInsensitive); });
    return host;
}

QString actionName(ImportStep::Action action)
{
    return QStringList{"add", "update", "known", "differs", "skip", "bad"}.at(static_cast<int>(action));
}

void printImport(const std::vector<ImportStep>& steps, const HostFile& file, bool isPreview)
{
    using Action = ImportStep::Action;
    QList<QStringList> rows{{"LINE", "ACTION", "NAME", "DESTINATION", "TAGS", "REMARK"}};
    for (const ImportStep& step : steps) {
        if (step.action != Action::Bad) {
            rows << QStringList{QString::number(step.line),   actionName(step.action),   step.host.name,
                                formatDestination(step.host), step.host.tags.join(", "), step.remark};
        }
    }
    if (rows.size() > 1) {
        printTable(rows);
    }
    const auto count = [&steps](Action action) { return std::ranges::count(steps, action, &ImportStep::action); };
    printLine(QString(isPreview ? "This %1 would add %2 and update %3; %4 there already."
                                : "This %1 added %2 and updated %3; %4 there already.")
                  .arg(file.format)
                  .arg(count(Action::Add))
                  .arg(count(Action::Update))
                  .arg(count(Action::Known) + count(Action::Differs)));
    if (count(Action::Differs) > 0) {
        printNote("Hosts that differ keep your settings. --replace takes the file's.");
    }
}

} // namespace

int hostAdd(const Context& context)
{
    const Host host = addHost(context.services, withOptions({context.options.host}, context.options));
    return reportChange(context, host,
                        QString("Added %1. See its GPUs with 'rockyard-cli host probe %1'.").arg(host.name));
}

int hostEdit(const Context& context)
{
    const Host before = storedHost(context.services, context.options.host);
    const Host host = updateHost(context.services, before, withOptions(before, context.options));
    return reportChange(context, host, QString("Saved %1.").arg(host.name));
}

int hostList(const Context& context)
{
    const std::vector<Host> hosts = withSshDefaults(context.services.database.hosts(), context.stop);
    if (context.options.json) {
        printJson(toJsonArray(hosts, hostJson));
        return 0;
    }
    QList<QStringList> rows{{"NAME", "DESTINATION", "TAGS", "RESERVED UNTIL", "NOTE"}};
    for (const Host& host : hosts) {
        rows << QStringList{host.name, host.isLocal() ? "this computer" : formatDestination(host), host.tags.join(", "),
                            formatReservationEnd(host.reservedUntil), host.note.simplified()};
    }
    printTable(rows);
    return 0;
}

int hostImport(const Context& context)
{
    const Options& options = context.options;
    const HostFile file = readHostFile(options.file, context.stop);
    const OnDifference choice = options.replace ? OnDifference::TakeFile : OnDifference::KeepMine;
    const std::vector<ImportStep> steps = options.dryRun
                                              ? planImport(file.hosts, context.services.database.hosts(), choice)
                                              : importHosts(context.services, file.hosts, choice);
    if (options.json) {
        printJson(toJsonArray(steps, [](const ImportStep& step) {
            return QJsonObject{{"line", step.line},
                               {"action", actionName(step.action)},
                               {"remark", textOrNull(step.remark)},
                               {"host", step.action == ImportStep::Action::Bad ? QJsonValue() : hostJson(step.host)}};
        }));
    } else {
        printImport(steps, file, options.dryRun);
    }
    int status = 0;
    for (const ImportStep& step : steps) {
        if (step.action == ImportStep::Action::Bad) {
            printNote(QString("%1, line %2: %3").arg(file.path, QString::number(step.line), step.remark));
            status = 1;
        }
    }
    return status;
}

int hostExport(const Context& context)
{
    const std::vector<Host> hosts = context.services.database.hosts();
    if (!context.options.file.isEmpty()) {
        writeFile(context.options.file, writeHostSheet(hosts));
    }
    if (context.options.json) {
        printJson(toJsonArray(std::vector(hosts.begin() + 1, hosts.end()), hostJson));
    } else if (context.options.file.isEmpty()) {
        writeBytes(STDOUT_FILENO, writeHostSheet(hosts));
    }
    return 0;
}

int hostRemove(const Context& context)
{
    const Host host = storedHost(context.services, context.options.host);
    const RemovedHosts removed = removeHosts(context.services, {host.name});
    return reportChange(context, host,
                        QString("Removed %1. Its images, containers and jobs stay on it.").arg(host.name) +
                            removed.describeProfiles());
}

int hostTrust(const Context& context)
{
    const Host host = storedHost(context.services, context.options.host);
    QString trusted;
    const Prompter trustOnlyThat = [&](const LoginQuestion& question) -> LoginAnswer {
        if (question.kind == LoginQuestion::Kind::HostKey && trusted.isEmpty()) {
            if (question.subject != context.options.fingerprint) {
                throw Error(QString("%1 offers the key %2, not the one you gave, so it was not trusted.")
                                .arg(question.host, question.subject),
                            "Check the address, and ask the host's administrator for its fingerprint.");
            }
            trusted = question.host;
        } else if (question.needsAnswer()) {
            throw Unanswered(question, host.name);
        }
        return {};
    };
    try {
        connectTo(context.services, host.name, context.stop, trustOnlyThat);
    } catch (const Unanswered& next) {
        printNote(next.message());
    } catch (const Error& problem) {
        if (trusted.isEmpty()) {
            throw;
        }
        printError(problem);
    }
    return reportChange(context, host,
                        trusted.isEmpty()
                            ? QString("%1 has a key that is trusted already, so nothing was changed.").arg(host.name)
                            : QString("The key of %1 is now trusted.").arg(trusted));
}

int hostUnlock(const Context& context)
{
    const Host host = storedHost(context.services, context.options.host);
    const Prompter console = consolePrompter(context, host.name, true);
    QStringList kept;
    connectTo(context.services, host.name, context.stop, [&](const LoginQuestion& question) {
        if (question.kind == LoginQuestion::Kind::NotKept) {
            throw Error(question.subject,
                        "Start a keychain such as GNOME Keyring or KWallet, or log in with a key that "
                        "you add to your agent with ssh-add.");
        }
        if (question.kind == LoginQuestion::Kind::Passphrase || question.kind == LoginQuestion::Kind::Password) {
            kept << QString("The %1 of %2 is in your keychain.")
                        .arg(question.kind == LoginQuestion::Kind::Password ? "password" : "passphrase",
                             question.subject);
        }
        return console(question);
    });
    kept.removeDuplicates();
    return reportChange(context, host,
                        kept.isEmpty() ? QString("The login to %1 needs nothing more that can be kept.").arg(host.name)
                                       : kept.join('\n'));
}

} // namespace rockyard::cli
