#include "core/inventory/AnsibleFiles.h"

#include "core/inventory/AnsibleGroups.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rockyard {
namespace {

void readIniHosts(const QString& group, const QStringList& words, int line, AnsibleGroups& groups)
{
    AnsibleVariables variables;
    for (const QString& word : words.mid(1)) {
        if (word.startsWith(';')) {
            break;
        }
        if (word.indexOf('=') < 1) {
            groups.addProblem(line,
                              Error(tr("'%1' is not a variable.").arg(word.left(80)),
                                    tr("After a host's name, write only name=value, with no spaces around the =.")));
            return;
        }
        variables[word.section('=', 0, 0)] = word.section('=', 1);
    }
    groups.addHosts(group, words.front(), variables, line);
}

void readIniVariable(const QString& group, const QString& row, int line, AnsibleGroups& groups)
{
    if (row.indexOf('=') < 1) {
        groups.addProblem(line, Error(tr("'%1' is not a variable.").arg(row.left(80)), tr("Write it as name=value.")));
        return;
    }
    const QString value = row.section('=', 1).trimmed();
    const QStringList words = splitWords(value);
    groups.addVariables(group, {{row.section('=', 0, 0).trimmed(), words.size() == 1 ? words.front() : value}});
}

void readYamlGroup(const QString& name, const YamlValue& group, std::vector<YamlValue>& pending, AnsibleGroups& groups)
{
    group.allowKeys({"hosts", "children", "vars"});
    groups.addVariables(name, ansibleVariables(group["vars"]));
    const YamlValue hosts = group["hosts"];
    for (const YamlValue& host : hosts.isMap() ? hosts.entries() : hosts.items()) {
        if (hosts.isMap() && host.isScalar()) {
            groups.addProblem(host.line(),
                              Error(tr("%1 has text where its variables belong.").arg(host.key()),
                                    tr("Write them on lines of their own, as in 'ansible_host: 10.0.0.5'.")));
        } else if (hosts.isMap()) {
            groups.addHosts(name, host.key(), ansibleVariables(host), host.line());
        } else {
            groups.addHosts(name, host.text(), {}, host.line());
        }
    }
    for (const YamlValue& child : group["children"].entries()) {
        groups.addChild(name, child.key());
        pending.push_back(child);
    }
}

} // namespace

HostList readAnsibleIni(const QString& text, const QString& path)
{
    static const QRegularExpression heading(R"(^\[\s*([^\]:\s]+)\s*(?::\s*(\w+)\s*)?\]\s*([#;].*)?$)");
    AnsibleGroups groups;
    QString group = "ungrouped";
    QString kind = "hosts";
    int line = 0;
    for (const QString& untrimmed : text.split('\n')) {
        ++line;
        const QString row = untrimmed.trimmed();
        const QStringList words = splitWords(row);
        if (words.isEmpty() || row.startsWith(';')) {
            continue;
        }
        if (const QRegularExpressionMatch match = heading.match(row);
            match.hasMatch() || (row.startsWith('[') && !row.contains("]:"))) {
            group = match.captured(1);
            kind = match.hasMatch() && match.captured(2).isEmpty() ? "hosts" : match.captured(2).toLower();
            if (!QStringList{"hosts", "vars", "children"}.contains(kind)) {
                groups.addProblem(
                    line,
                    Error(tr("'%1' is not a valid heading, so the lines under it were left out.").arg(row.left(80)),
                          tr("Write [name], [name:vars] or [name:children].")));
            }
        } else if (kind == "hosts") {
            readIniHosts(group, words, line, groups);
        } else if (kind == "vars") {
            readIniVariable(group, row, line, groups);
        } else if (kind == "children") {
            groups.addChild(group, words.front());
        }
    }
    return groups.finish(QFileInfo(path).absolutePath());
}

HostList readAnsibleYaml(const QString& text, const QString& path)
{
    AnsibleGroups groups;
    const YamlValue root = YamlValue::parse(text, path);
    std::vector<YamlValue> pending;
    if (const YamlValue hosts = root["hosts"]; hosts.isSet() && !(hosts.isMap() && hosts["hosts"].isSet())) {
        readYamlGroup("all", root, pending, groups);
    } else {
        pending = root.entries();
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const YamlValue group = pending[next];
        readYamlGroup(group.key(), group, pending, groups);
    }
    return groups.finish(QFileInfo(path).absolutePath());
}

} // namespace rockyard
