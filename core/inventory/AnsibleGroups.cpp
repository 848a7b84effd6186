#include "core/inventory/AnsibleGroups.h"

#include "core/base/Files.h"
#include "core/inventory/Inventory.h"

#include <QDir>
#include <QRegularExpression>

namespace rockyard {
namespace {

// Each becomes a tag, and may have files of variables.
constexpr qsizetype mostGroupsOfAHost = 1000;

/// Ansible has two or three names for each setting.
AnsibleVariables withUsualNames(const AnsibleVariables& variables)
{
    static const QRegularExpression longer("^ansible_ssh_(?=host$|port$|user$|private_key_file$)");
    AnsibleVariables renamed;
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        renamed[name.toLower().replace(longer, "ansible_")] = value;
    }
    return renamed;
}

AnsibleVariables variablesBeside(const QString& folder, const QString& name)
{
    QStringList paths{folder + name, folder + name + ".yml", folder + name + ".yaml"};
    for (const QFileInfo& file : QDir(folder + name).entryInfoList({"*.yml", "*.yaml"}, QDir::Files, QDir::Name)) {
        paths << file.filePath();
    }
    AnsibleVariables variables;
    for (const QString& path : name.contains('/') ? QStringList() : paths) {
        // A file that names no variable of Ansible's is a vault, or about something else.
        if (const QString text = QFileInfo(path).isFile() ? readTextFile(path) : QString(); text.contains("ansible_")) {
            variables.insert(withUsualNames(ansibleVariables(YamlValue::parse(text, path))));
        }
    }
    return variables;
}

QString valueOf(const QString& name, const AnsibleVariables& variables)
{
    static const QRegularExpression plainTemplate(R"(\{\{\s*(\w+)\s*\}\})");
    QString value = variables.value(name);
    for (int round = 0; round < 10 && value.size() < 1000; ++round) {
        const QRegularExpressionMatch match = plainTemplate.match(value);
        if (!variables.contains(match.captured(1).toLower())) {
            break;
        }
        value.replace(match.captured(), variables[match.captured(1).toLower()]);
    }
    if (value.contains("{{")) {
        throw Error(tr("%1 is a template that only Ansible can fill in.").arg(name), tr("Write its value instead."));
    }
    return value;
}

void applyVariables(const QString& name, AnsibleVariables variables, const QString& folder, ListedHost& listed)
{
    variables["inventory_hostname"] = name;
    variables["inventory_dir"] = folder;
    const auto value = [&variables](const char* variable) { return valueOf(variable, variables); };
    Host& host = listed.host;
    host = parseDestination(variables.contains("ansible_host") ? value("ansible_host") : name);
    host.name = name.section('@', -1);
    takeSshOptions(splitWords(value("ansible_ssh_common_args") + ' ' + value("ansible_ssh_extra_args")), host);
    if (!value("ansible_port").isEmpty()) {
        host.port = parsePort(value("ansible_port"));
    }
    if (variables.contains("ansible_user")) {
        host.user = value("ansible_user");
    }
    if (variables.contains("ansible_private_key_file")) {
        host.keyFile = value("ansible_private_key_file");
    }
    if (const QString way = value("ansible_connection");
        !way.isEmpty() && !way.contains("ssh") && way != "smart" && way != "paramiko") {
        listed.suggested = false;
        listed.remark = tr("Ansible reaches it by '%1', not by SSH.").arg(way);
    } else if (variables.contains("ansible_password") || variables.contains("ansible_ssh_pass")) {
        listed.remark = tr("Its password is not imported.");
    }
}

} // namespace

AnsibleVariables ansibleVariables(const YamlValue& map)
{
    AnsibleVariables variables;
    for (const YamlValue& merged : map["<<"].items()) {
        for (const YamlValue& entry : merged.entries()) {
            if (entry.isScalar() && !variables.contains(entry.key())) {
                variables[entry.key()] = entry.text();
            }
        }
    }
    for (const YamlValue& entry : map.entries()) {
        if (entry.isScalar()) {
            variables[entry.key()] = entry.text();
        }
    }
    return variables;
}

void AnsibleGroups::addHosts(const QString& group, const QString& pattern, const AnsibleVariables& variables, int line)
{
    QStringList names;
    try {
        names = expandRanges(pattern);
    } catch (const Error& problem) {
        addProblem(line, problem);
    }
    const AnsibleVariables given = withUsualNames(variables);
    for (const QString& written : names) {
        const bool hasPort = written.count(':') == 1 || written.contains("]:");
        const QString name = hasPort ? written.section(':', 0, -2) : written;
        const auto [place, isNew] = m_members.try_emplace(name, Member{line});
        if (isNew) {
            m_order << name;
        }
        Member& member = place->second;
        member.groups << group;
        if (hasPort) {
            member.variables["ansible_port"] = written.section(':', -1);
        }
        member.variables.insert(given);
    }
    if (m_order.size() > mostHosts) {
        throw tooManyHosts();
    }
}

void AnsibleGroups::addChild(const QString& parent, const QString& child)
{
    m_groups[child].parents << parent;
    m_groups.try_emplace(parent);
}

void AnsibleGroups::addVariables(const QString& group, const AnsibleVariables& variables)
{
    m_groups[group].variables.insert(withUsualNames(variables));
}

QStringList AnsibleGroups::withAncestors(QStringList groups)
{
    groups.removeDuplicates();
    QSet<QString> seen(groups.begin(), groups.end());
    for (qsizetype index = 0; index < groups.size() && groups.size() <= mostGroupsOfAHost + 1; ++index) {
        for (const QString& parent : std::as_const(m_groups[groups[index]].parents)) {
            if (!seen.contains(parent)) {
                seen << parent;
                groups << parent;
            }
        }
    }
    return groups;
}

std::map<QString, int> AnsibleGroups::depths()
{
    constexpr int deepestNesting = 20;
    std::map<QString, int> depth;
    for (int round = 0; round < deepestNesting; ++round) {
        for (const auto& [name, group] : m_groups) {
            for (const QString& parent : group.parents) {
                depth[name] = parent == "all" ? depth[name] : std::max(depth[name], depth[parent] + 1);
            }
        }
    }
    depth["all"] = -1;
    return depth;
}

HostList AnsibleGroups::finish(const QString& folder)
{
    std::map<QStringList, QStringList> ancestry;
    for (const QString& name : m_order) {
        const QStringList& own = m_members[name].groups;
        if (!ancestry.contains(own)) {
            ancestry[own] = withAncestors(own + QStringList{"all"});
        }
        // `all` is no tag, and does not count.
        if (ancestry[own].size() > mostGroupsOfAHost + 1) {
            throw Error(tr("%1 is in more than the limit of %2 groups, with those that its groups are in.")
                            .arg(name.left(128), QString::number(mostGroupsOfAHost)),
                        tr("Nest the groups less deeply, or import the hosts from a plain list."));
        }
    }
    std::map<QString, int> depth = depths();
    std::map<QString, AnsibleVariables> fromFiles;
    const auto inheritedFrom = [&](const QStringList& groups) {
        // A child overrides its parent, and among equals the later name wins.
        std::vector<std::pair<int, QString>> ranked;
        std::ranges::transform(groups, std::back_inserter(ranked),
                               [&depth](const QString& group) { return std::pair(depth[group], group); });
        std::ranges::sort(ranked);
        AnsibleVariables variables;
        for (const auto& [rank, group] : ranked) {
            variables.insert(m_groups[group].variables);
        }
        for (const auto& [rank, group] : ranked) {
            if (!fromFiles.contains(group)) {
                fromFiles[group] = variablesBeside(folder + "/group_vars/", group);
            }
            variables.insert(fromFiles[group]);
        }
        return variables;
    };
    std::map<QStringList, AnsibleVariables> inherited;
    for (const QString& name : m_order) {
        const Member& member = m_members[name];
        m_list.add(member.line, [&](ListedHost& listed) {
            const QStringList& tags = ancestry[member.groups];
            if (!inherited.contains(member.groups)) {
                inherited[member.groups] = inheritedFrom(tags);
            }
            AnsibleVariables variables = inherited[member.groups];
            variables.insert(member.variables);
            variables.insert(variablesBeside(folder + "/host_vars/", name));
            applyVariables(name, variables, folder, listed);
            listed.host.tags = tags;
            listed.host.tags.removeIf([](const QString& tag) { return tag == "all" || tag == "ungrouped"; });
        });
    }
    m_list.sortByLine();
    return m_list;
}

} // namespace rockyard
