#pragma once

#include <QStringList>

namespace rockyard {

/// A file of resources/scripts, such as "jobs/status", without its comments. What its `# requires:` line names comes
/// before it.
QString hostScript(const QString& name);
/// Several in a row. No script is included twice.
QString hostScripts(const QStringList& names);

} // namespace rockyard
