#pragma once

#include "core/probe/HostFilter.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

/// The board's entries as table rows. A row is made anew only when its entry has changed.
class HostRows {
    Q_DECLARE_TR_FUNCTIONS(HostRows)

public:
    static QStringList headings();
    std::vector<Row> matching(const HostBoard& board, const QString& query);

private:
    struct Made {
        quint64 revision = 0;
        Row row;
        std::optional<bool> matches;
    };

    static Cell questionCell(LoginQuestion::Kind kind);
    static Cell stateCell(const HostBoard::Entry& entry);
    static Row rowOf(const HostBoard::Entry& entry);

    QHash<QString, Made> m_rows;
    QString m_query;
};

} // namespace rockyard
