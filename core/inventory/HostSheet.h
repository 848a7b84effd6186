#pragma once

#include "core/inventory/HostList.h"

namespace rockyard {

/// A table of hosts with commas, semicolons, tabs or bars between its cells, and a row that names its columns.
class HostSheet {
public:
    /// Looks for that row among the first lines.
    explicit HostSheet(const QString& text);

    /// Zero if the text has no such row, or none that names a host or an address.
    int knownColumns() const { return m_knownColumns; }
    HostList read() const;

private:
    QString m_text;
    QChar m_separator;
    qsizetype m_headerStart = 0;
    int m_knownColumns = 0;
};

/// CSV that HostSheet reads back, and in which a spreadsheet finds no formula. `local` is left out.
QByteArray writeHostSheet(const std::vector<Host>& hosts);

} // namespace rockyard
