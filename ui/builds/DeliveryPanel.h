#pragma once

#include "core/base/Task.h"
#include "core/images/Delivery.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

#include <QTimer>

namespace rockyard {

/// One table for a build or a copy that goes to many hosts. It starts the work, and deletes itself when dismissed.
class DeliveryPanel : public QWidget {
    Q_OBJECT
public:
    using Work = std::function<std::vector<Delivery>(bool replacesName, const DeliveryReport&, const std::stop_token&)>;
    DeliveryPanel(QString title, Work work);

    bool isRunning() const { return m_isRunning; }

Q_SIGNALS:
    /// By a click on its host, and for the first build that starts.
    void jobChosen(const QString& id);
    void ended();

private:
    void start();
    void take(const Delivery& delivery);
    void finish(const QString& summary, bool isWhole);
    void offerReplacing();
    void showRows();
    void showSelected();

    QString m_title;
    Work m_work;
    Task m_task;
    bool m_isRunning = false;
    bool m_hasNamedJob = false;
    bool m_replacesName = false;
    std::vector<Delivery> m_deliveries;
    QHash<QString, std::size_t> m_places;
    QString m_shownProblem;
    QTimer m_redraw;
    QLabel* m_heading = makeLabel({}, TextStyle::Strong);
    QLabel* m_summary = named("deliverySummary", makeLabel({}, TextStyle::Muted));
    QPushButton* m_stop = makeButton("stopDelivery", tr("Stop"));
    QPushButton* m_again = makeButton("repeatDelivery", tr("Try again"));
    QPushButton* m_dismiss = makeButton("dismissDelivery", tr("Dismiss"));
    RowTable* m_table =
        new RowTable("deliveries", tr("Hosts"), {tr("Host"), tr("GPU targets"), tr("State"), tr("Progress")});
    Banner* m_problem = new Banner("deliveryProblem");
};

} // namespace rockyard
