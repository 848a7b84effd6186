#pragma once

#include "core/base/Yaml.h"
#include "core/inventory/HostList.h"

#include <QMap>

#include <map>

namespace rockyard {

using AnsibleVariables = QMap<QString, QString>;

/// The variables of a YAML map that are plain values, with those that it merges in.
AnsibleVariables ansibleVariables(const YamlValue& map);

/// An Ansible inventory in either format: groups, their members, and variables that are inherited as Ansible does it.
class AnsibleGroups {
public:
    void addHosts(const QString& group, const QString& pattern, const AnsibleVariables& variables, int line);
    void addChild(const QString& parent, const QString& child);
    void addVariables(const QString& group, const AnsibleVariables& variables);
    void addProblem(int line, const Error& problem) { m_list.addProblem(line, problem); }

    /// `folder` is the inventory's, where group_vars and host_vars may be.
    HostList finish(const QString& folder);

private:
    struct Group {
        QStringList parents;
        AnsibleVariables variables;
    };
    struct Member {
        int line = 0;
        QStringList groups;
        AnsibleVariables variables;
    };

    QStringList withAncestors(QStringList groups);
    std::map<QString, int> depths();

    std::map<QString, Group> m_groups;
    std::map<QString, Member> m_members;
    QStringList m_order;
    HostList m_list;
};

} // namespace rockyard
