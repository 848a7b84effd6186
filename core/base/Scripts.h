#pragma once

#include <QMap>
#include <QStringList>

namespace rockyard {

/// A file of resources/scripts, such as "jobs/status", without its comments. What its `# requires:` line names comes
/// before it.
QString hostScript(const QString& name);
/// Several in a row. No script is included twice.
QString hostScripts(const QStringList& names);
/// A script of fixes/ as one line for the user to copy, with `values` in the places of its variables.
QString fixCommand(const QString& name, const QMap<QString, QString>& values = {});

} // namespace rockyard
