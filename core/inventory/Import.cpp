#include "core/inventory/Import.h"

#include "core/base/LogFilter.h"
#include "core/inventory/AnsibleFiles.h"
#include "core/inventory/HostSheet.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/SshAliases.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rockyard {
namespace {

bool hasLine(const QString& text, const char* pattern)
{
    return text.contains(
        QRegularExpression(pattern, QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption));
}

std::pair<QString, HostList> readInItsFormat(const QString& path, const std::stop_token& stop)
{
    const QString text = readTextFile(path).normalized(QString::NormalizationForm_C);
    if (text.contains("PRIVATE KEY-----")) {
        throw Error(tr("%1 is a key, not a list of hosts.").arg(path),
                    tr("Import it in the Keys dialog, or with 'rockyard-cli key import'."));
    }
    const HostSheet sheet(text);
    const bool isSshConfig = hasLine(text, R"(^[ \t]*include[ \t=]+\S)") ||
                             (hasLine(text, R"(^[ \t]*host[ \t=]+\S)") &&
                              (hasLine(text, R"(^[ \t]*(hostname|user|port|identit\w+|proxy\w+|match)[ \t=]+\S)") ||
                               (sheet.knownColumns() == 0 && !hasLine(text, R"(^[ \t]*[^\s#]+[ \t]*$)"))));
    if (isSshConfig && sheet.knownColumns() < 2) {
        return {tr("ssh configuration"), readSshConfig(path, stop)};
    }
    const bool isYaml =
        hasLine(text, R"re(^[ \t]+(hosts|children):|^hosts:[ \t]*\n[ \t]*[ -]|[{,]\s*"?(hosts|children)"?:\s)re");
    const bool isIni = hasLine(text, R"(^[ \t]*\[[ \t]*[\w.-]+(:\w+)?[ \t]*\][ \t]*([#;].*)?$|\sansible_\w+=)");
    if (sheet.knownColumns() > (isYaml || isIni ? 1 : 0)) {
        return {tr("CSV table"), sheet.read()};
    }
    if (isYaml) {
        return {"Ansible YAML", readAnsibleYaml(text, path)};
    }
    return isIni ? std::pair{"Ansible INI", readAnsibleIni(text, path)}
                 : std::pair{tr("plain list"), readPlainList(text)};
}

class ImportPlanner {
    using Action = ImportStep::Action;

public:
    ImportPlanner(const std::vector<ListedHost>& rows, const std::vector<Host>& inventory, OnDifference choice)
        : m_choice(choice)
    {
        for (const Host& host : inventory) {
            remember(host, 0);
        }
        for (const ListedHost& row : rows) {
            if (!row.nameIsMadeUp) {
                m_spokenFor << row.host.name.toLower();
            }
        }
    }

    ImportStep plan(const ListedHost& row)
    {
        if (const auto& problem = row.problem) {
            return {Action::Bad, row.host, row.line,
                    plainText(QString(problem->message() + ' ' + problem->detail()).toUtf8()).simplified()};
        }
        if (!row.suggested || (!row.nameIsMadeUp && row.host.name.toLower() == localHostName)) {
            return {Action::Skip, row.host, row.line, row.suggested ? tr("'local' is this computer.") : row.remark};
        }
        ImportStep step{Action::Add, row.host, row.line, row.remark};
        if (const Entry* known = match(row)) {
            step = merge(row, *known);
        } else if (row.nameIsMadeUp) {
            step.host.name = freeName(row.host);
        }
        if (step.changesInventory() && !step.host.keyFile.isEmpty() && !QFileInfo::exists(step.host.keyFile)) {
            step.remark = tr("%1 Its key %2 is not on this computer.").arg(step.remark, step.host.keyFile).trimmed();
        }
        if (step.changesInventory()) {
            remember(step.host, row.line);
        }
        return step;
    }

private:
    struct Entry {
        Host host;
        int line = 0; ///< Of the row that gave it, or 0 for one from the inventory.
    };

    static QString placeOf(const Host& host)
    {
        return QString("%1 %2 %3")
            .arg(host.address.toLower(), QString::number(host.port == 0 ? 22 : host.port), host.jump);
    }

    void remember(const Host& host, int line)
    {
        if (!m_byName.contains(host.name.toLower()) && !host.isLocal()) {
            m_namesByPlace.emplace(placeOf(host), host.name.toLower());
        }
        m_byName[host.name.toLower()] = {host, line};
    }

    const Entry* match(const ListedHost& row)
    {
        if (const auto named = m_byName.find(row.host.name.toLower()); !row.nameIsMadeUp && named != m_byName.end()) {
            return &named->second;
        }
        for (auto [place, end] = m_namesByPlace.equal_range(placeOf(row.host)); place != end; ++place) {
            const Entry& entry = m_byName[place->second];
            // Rows with names of their own are hosts of their own, but each may be one that the user has renamed.
            if ((entry.host.user == row.host.user || entry.host.user.isEmpty() || row.host.user.isEmpty()) &&
                (row.nameIsMadeUp || !m_spokenFor.contains(place->second))) {
                m_spokenFor << place->second;
                return &entry;
            }
        }
        return nullptr;
    }

    ImportStep merge(const ListedHost& row, const Entry& known) const
    {
        Host merged = known.host;
        QStringList differences;
        const auto take = [&](auto field, const QString& what) {
            const auto& given = row.host.*field;
            if (given != Host().*field && given != merged.*field) {
                if (merged.*field != Host().*field) {
                    differences << what;
                }
                merged.*field = given;
            }
        };
        if (merged.address.compare(row.host.address, Qt::CaseInsensitive) != 0) {
            take(&Host::address, tr("address"));
        }
        take(&Host::port, tr("port"));
        take(&Host::user, tr("user"));
        take(&Host::keyFile, tr("key"));
        take(&Host::jump, tr("jump host"));
        take(&Host::engine, tr("engine"));
        take(&Host::sudo, tr("sudo setting"));
        take(&Host::slurm, tr("Slurm setting"));
        take(&Host::slurmDefaults, tr("Slurm defaults"));
        take(&Host::buildsAtOnce, tr("number of builds at once"));
        take(&Host::keepDays, tr("time to keep logs"));
        take(&Host::jobFolder, tr("job folder"));
        take(&Host::hostNetwork, tr("network for builds"));
        take(&Host::note, tr("note"));
        take(&Host::reservedUntil, tr("reservation"));
        const bool differs = !differences.isEmpty();
        merged.tags << row.host.tags;
        merged = checkedHost(merged);
        if (differs && known.line != 0) {
            return {Action::Bad, row.host, row.line,
                    tr("Line %1 gives %2 other settings. Rename one of the two.").arg(known.line).arg(merged.name)};
        }
        if (differs && m_choice == OnDifference::KeepMine) {
            return {Action::Differs, row.host, row.line,
                    tr("Your host %1 (%2) has a different %3.")
                        .arg(merged.name, formatDestination(known.host), differences.join(" and "))};
        }
        return {merged == known.host ? Action::Known : Action::Update, merged, row.line,
                row.nameIsMadeUp || merged.name == row.host.name ? QString()
                                                                 : tr("The file calls it %1.").arg(row.host.name)};
    }

    QString freeName(const Host& host) const
    {
        const auto isTaken = [this](const QString& name) {
            return m_byName.contains(name.toLower()) || m_spokenFor.contains(name.toLower());
        };
        QString name = host.name;
        for (int number = 2; isTaken(name); ++number) {
            name = QString("%1-%2").arg(host.name.left(120)).arg(number);
        }
        return name;
    }

    OnDifference m_choice;
    std::map<QString, Entry> m_byName;
    std::multimap<QString, QString> m_namesByPlace;
    QSet<QString> m_spokenFor;
};

} // namespace

HostFile readHostFile(const QString& path, const std::stop_token& stop)
{
    const auto [format, list] = readInItsFormat(path, stop);
    HostFile file{path, format, list.hosts()};
    if (std::ranges::all_of(file.hosts,
                            [](const ListedHost& row) { return row.host.name.isEmpty() && !row.problem; })) {
        throw Error(tr("%1 names no host.").arg(path), tr("Choose an ssh configuration, an Ansible inventory, a CSV "
                                                          "or TSV table, or a list with a host on each line."));
    }
    return file;
}

std::vector<ImportStep> planImport(const std::vector<ListedHost>& rows, const std::vector<Host>& inventory,
                                   OnDifference choice)
{
    ImportPlanner planner(rows, inventory, choice);
    std::vector<ImportStep> steps;
    std::ranges::transform(rows, std::back_inserter(steps),
                           [&planner](const ListedHost& row) { return planner.plan(row); });
    return steps;
}

std::vector<ImportStep> importHosts(const Services& services, const std::vector<ListedHost>& rows, OnDifference choice)
{
    std::vector<ImportStep> steps;
    services.database.changeHosts([&](HostTable& table) {
        steps = planImport(rows, table.all(), choice);
        for (const ImportStep& step : steps) {
            if (step.action == ImportStep::Action::Add) {
                table.insert(step.host);
            } else if (step.action == ImportStep::Action::Update) {
                table.update(step.host.name, step.host);
            }
        }
    });
    return steps;
}

} // namespace rockyard
