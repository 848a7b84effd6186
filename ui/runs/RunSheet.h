#pragma once

#include "core/runs/RunRequest.h"
#include "ui/launch/LaunchSheet.h"
#include "ui/widgets/TickList.h"

namespace rockyard {

/// The launch sheet for a run: with its command, its sweep, and its other hosts or nodes.
class RunSheet : public LaunchSheet {
    Q_OBJECT
public:
    /// The variables of `unsaved` have yet to get their values again.
    RunSheet(Services& services, const HostBoard& board, const RunRequest& start, const QStringList& unsaved,
             QWidget* parent);

Q_SIGNALS:
    void submitted(const rockyard::RunRequest& request);

protected:
    void submit() override;
    LaunchPlan showPlanOf(const LaunchRequest& wanted) override;
    QString verb() const override;

private:
    QWidget* makeSweepTab(const HostBoard& board);
    RunRequest runRequest(const LaunchRequest& launch) const;

    const RunRequest m_given;
    const Host m_stored;
    const Folders m_localFolders;
    std::size_t m_count = 1;
    bool m_hasCommand = false;
    QPlainTextEdit* m_command;
    QPlainTextEdit* m_each;
    TickList* m_hosts = nullptr;
    QSpinBox* m_nodes = nullptr;
};

} // namespace rockyard
