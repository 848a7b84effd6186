#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/backends/Scheduler.h"
#include "core/inventory/HostSheet.h"
#include "core/inventory/Import.h"
#include "core/inventory/Inventory.h"
#include "core/model/Records.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

Json hostJson(const Host& host)
{
    return {{"name", host.name},
            {"address", host.address},
            {"port", orNull(host.port)},
            {"user", orNull(host.user)},
            {"key", orNull(host.keyFile)},
            {"jump", orNull(host.jump)},
            {"engine", orNull(host.engine)},
            {"sudo", host.sudo},
            {"tags", host.tags},
            {"note", orNull(host.note)},
            {"buildsAtOnce", host.buildsAtOnce},
            {"keepDays", host.keepDays},
            {"jobFolder", orNull(host.jobFolder)},
            {"network", host.hostNetwork ? "host" : "engine"},
            {"slurm", host.slurm ? withNulls(host.slurmDefaults) : Json()},
            {"reservedUntil", host.reservedUntil}};
}

int reportChange(const Context& context, const Host& host, const QString& sentence)
{
    return printResult(context, hostJson(host), sentence);
}

struct HostSettings : OneHost {
    const QString& key = syntax.text("--key", "The private key file; by default, the keys that ssh would use");
    const QString& jump = syntax.text("--jump", "Jump hosts, as for ssh -J");
    const QString& engine =
        syntax.text("--engine", "The container engine; by default, whichever works", {.oneOf = knownEngines() << ""});
    const std::optional<bool>& sudo = syntax.toggle("sudo", "Run Docker or Podman through sudo -n");
    const QStringList& tags = syntax.texts("--tag", "A tag; may be repeated", {.repeated = true});
    const QString& note = syntax.text("--note", "A note about the host");
    const QString& reservedUntil = syntax.text("--reserved-until", "When your reservation ends: 2027-01-31 [18:00]");
    const std::optional<int>& buildsAtOnce = syntax.number(
        "--builds-at-once", "How many builds may compile on the host at once; 1 by default", {.within = {{1, 100}}});
    const std::optional<int>& keepDays = syntax.number(
        "--keep-days", "Days to keep a job's log; 90 by default, 0 to keep it for ever", {.within = {{0, 36500}}});
    const QString& jobFolder =
        syntax.text("--job-folder", "The folder on the host for jobs and their logs; by default, in your home there");
    const std::optional<bool>& isLoginNode = syntax.toggle("slurm", "The host is a Slurm login node");
    const QString& network = networkOption(syntax);
    SlurmOptions slurm{syntax};
};

/// An option that was not given is null, and one that was given empty clears its field.
Host withOptions(Host host, const HostSettings& options, const QString& place)
{
    if (!place.isNull()) {
        const Host destination = parseDestination(place);
        std::tie(host.address, host.port, host.user) =
            std::tie(destination.address, destination.port, destination.user);
    }
    for (const auto& [field, given] : {std::pair(&host.keyFile, &options.key),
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
    host.slurmDefaults = options.slurm.request().over(host.slurmDefaults);
    schedulerOf(host).allocationFor(host, options.slurm.request());
    host.sudo = options.sudo.value_or(host.sudo);
    host.buildsAtOnce = options.buildsAtOnce.value_or(host.buildsAtOnce);
    host.keepDays = options.keepDays.value_or(host.keepDays);
    host.hostNetwork = options.network.isEmpty() ? host.hostNetwork : options.network == "host";
    host.tags << options.tags;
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
        printNote("Hosts that you already have keep their settings. Add --replace to use the file's settings instead.");
    }
}

struct NewHost : HostSettings {
    const QString& destination =
        syntax.text("DESTINATION", "[USER@]ADDRESS[:PORT]; ADDRESS may be an ssh alias", {.required = true});
};

int hostAdd(const Context& context, const NewHost& options)
{
    const Host host = addHost(context.services, withOptions({options.host}, options, options.destination));
    return reportChange(context, host,
                        QString("Added %1. See its GPUs with 'rockyard-cli host probe %1'.").arg(host.name));
}

struct HostEdit : HostSettings {
    const QString& newName = syntax.text("--name", "The host's new name");
    const QString& destination = syntax.text("--address", "[USER@]ADDRESS[:PORT]; ADDRESS may be an ssh alias");
    const QStringList& unwantedTags = syntax.texts("--untag", "A tag to remove; may be repeated", {.repeated = true});
};

int hostEdit(const Context& context, const HostEdit& options)
{
    const Host before = storedHost(context.services, options.host);
    Host host = withOptions(before, options, options.destination);
    host.name = options.newName.isNull() ? host.name : options.newName;
    host.tags.removeIf(
        [&options](const QString& tag) { return options.unwantedTags.contains(tag, Qt::CaseInsensitive); });
    host = updateHost(context.services, before, host);
    return reportChange(context, host, QString("Saved %1.").arg(host.name));
}

int hostList(const Context& context)
{
    const std::vector<Host> hosts = withSshDefaults(context.services.database.hosts(), context.stop);
    QList<QStringList> rows{{"NAME", "DESTINATION", "TAGS", "RESERVED UNTIL", "NOTE"}};
    for (const Host& host : hosts) {
        rows << QStringList{host.name, host.isLocal() ? "this computer" : formatDestination(host), host.tags.join(", "),
                            formatReservationEnd(host.reservedUntil), host.note.simplified()};
    }
    return printResult(context, toJsonArray(hosts, hostJson), rows);
}

struct ImportOptions : CommandOptions {
    const QString& file =
        syntax.text("FILE", "An ssh configuration, an Ansible inventory, CSV, TSV or a plain list", {.required = true});
    const bool& dryRun = syntax.flag("--dry-run", "Show what would happen, and change nothing");
    const bool& replace = syntax.flag("--replace", "Overwrite the settings of hosts that you already have");
};

int hostImport(const Context& context, const ImportOptions& options)
{
    const HostFile file = readHostFile(options.file, context.stop);
    const OnDifference choice = options.replace ? OnDifference::TakeFile : OnDifference::KeepMine;
    const std::vector<ImportStep> steps = options.dryRun
                                              ? planImport(file.hosts, context.services.database.hosts(), choice)
                                              : importHosts(context.services, file.hosts, choice);
    if (context.json) {
        printJson(toJsonArray(steps, [](const ImportStep& step) {
            return Json{{"line", step.line},
                        {"action", actionName(step.action)},
                        {"remark", orNull(step.remark)},
                        {"host", step.action == ImportStep::Action::Bad ? Json() : hostJson(step.host)}};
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

struct ExportOptions : CommandOptions {
    const QString& file = syntax.text("FILE", "The file to write; by default, standard output");
};

int hostExport(const Context& context, const ExportOptions& options)
{
    const std::vector<Host> hosts = context.services.database.hosts();
    if (!options.file.isEmpty()) {
        writeFile(options.file, writeHostSheet(hosts));
    }
    if (context.json) {
        printJson(toJsonArray(std::vector(hosts.begin() + 1, hosts.end()), hostJson));
    } else if (options.file.isEmpty()) {
        writeBytes(STDOUT_FILENO, writeHostSheet(hosts));
    }
    return 0;
}

int hostRemove(const Context& context, const OneHost& options)
{
    const Host host = storedHost(context.services, options.host);
    const RemovedHosts removed = removeHosts(context.services, {host.name});
    return reportChange(context, host,
                        QString("Removed %1. Its images, containers and jobs stay on it.").arg(host.name) +
                            removed.describeProfiles());
}

struct TrustOptions : OneHost {
    const QString& fingerprint =
        syntax.text("FINGERPRINT", "The SHA256 fingerprint that the key must have", {.required = true});
};

int hostTrust(const Context& context, const TrustOptions& options)
{
    const Host host = storedHost(context.services, options.host);
    QString trusted;
    const Prompter trustOnlyThat = [&](const LoginQuestion& question) -> LoginAnswer {
        if (question.kind == LoginQuestion::Kind::HostKey && trusted.isEmpty()) {
            if (question.subject != options.fingerprint) {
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
                            ? QString("The key of %1 is trusted already, so nothing was changed.").arg(host.name)
                            : QString("The key of %1 is now trusted.").arg(trusted));
}

int hostUnlock(const Context& context, const OneHost& options)
{
    const Host host = storedHost(context.services, options.host);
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
    return reportChange(
        context, host,
        kept.isEmpty()
            ? QString("The login to %1 needs no further password or passphrase, so nothing was saved.").arg(host.name)
            : kept.join('\n'));
}

} // namespace

void declareHostCommands(Syntax hosts)
{
    hosts.command("add", "Add a host", hostAdd);
    hosts.command("edit", "Change a host; an empty value clears a setting", hostEdit);
    hosts.command("import", "Import hosts from a file", hostImport);
    hosts.command("export", "Write the hosts as CSV", hostExport);
    hosts.command("list", "List the hosts", hostList);
    hosts.command("trust", "Accept a host's key", hostTrust);
    hosts.command("unlock", "Keep a host's password, or its key's passphrase, in the keychain", hostUnlock);
    hosts.command("remove", "Remove a host from the list; nothing on the machine is changed", hostRemove);
}

} // namespace rockyard::cli
