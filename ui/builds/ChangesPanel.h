#pragma once

#include "core/base/Task.h"
#include "core/builds/Changes.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DiffView.h"

namespace rockyard {

/// "my-recipe on gpu1, 3 Nov 14:02:11".
QString buildCaption(const Job& job);
/// Fills `view` with what this computer knows, and again once the commits have come.
Task readChanges(Services& services, const Job& earlier, const Job& later, qsizetype mostLines, DiffView* view);

/// What differs from the last good build. Hidden without one.
class ChangesPanel : public QWidget {
    Q_OBJECT
public:
    explicit ChangesPanel(Services& services);
    void showChanges(const std::optional<Job>& good, const Job& job);

Q_SIGNALS:
    void allRequested();
    void grew();

private:
    Services& m_services;
    QString m_shown;
    Task m_reading;
    QLabel* m_heading = makeLabel({}, TextStyle::Strong);
    DiffView* m_text = new DiffView("changes", tr("What changed since the last good build"));
};

} // namespace rockyard
