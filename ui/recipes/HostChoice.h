#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

/// Where to build: one host, a tag's hosts, or those that were selected on the Hosts page.
class HostChoice : public QWidget {
    Q_OBJECT
public:
    explicit HostChoice(const HostBoard& board);

    QStringList names() const { return m_box->currentData().toStringList(); }
    /// The one that answers questions about bases and versions.
    QString first() const;
    void choose(const QStringList& names);
    /// Counts until a host is chosen.
    void suggest(const QString& name);

Q_SIGNALS:
    void changed();

private:
    void refill();

    const HostBoard& m_board;
    bool m_isChosen = false;
    QStringList m_selected;
    QList<std::pair<QString, QStringList>> m_items;
    QComboBox* m_box = makeComboBox("buildHost", tr("Host to build on"));
};

} // namespace rockyard
