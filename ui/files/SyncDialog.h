#pragma once

#include "ui/files/SyncRunner.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

/// A sync's state, the files that it has kept and skipped, and the two ways to settle a kept one.
class SyncDialog : public QDialog {
    Q_OBJECT
public:
    SyncDialog(std::shared_ptr<SyncRunner> runner, QWidget* parent);

private:
    void showStatus();
    void settle(Winner winner);

    std::shared_ptr<SyncRunner> m_runner;
    Banner* m_state = new Banner("syncBanner");
    QWidget* m_keptArea = new QWidget;
    RowTable* m_kept = new RowTable("keptFiles", tr("Conflicts"), {tr("Changed on the host")});
    RowTable* m_skipped = new RowTable("skippedFiles", tr("Skipped files"),
                                       {tr("Skipped: ignored, unreadable, or a link that leads outside")});
    QPushButton* m_pause = makeButton("pauseSync", {});
};

/// For a tab's tools: the state of its sync, and the way to that dialog. Hidden until it has one.
class SyncButton : public QWidget {
    Q_OBJECT
public:
    SyncButton();
    /// Does nothing for an empty `folder`.
    void follow(Services& services, const QString& host, const QString& folder);

private:
    std::shared_ptr<SyncRunner> m_runner;
    QPushButton* m_button = makeToolButton("syncState", {}, {}, {});
};

} // namespace rockyard
