#pragma once

#include "core/launch/ContainerUse.h"
#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/RowTable.h"

#include <QFormLayout>

namespace rockyard {

/// One container: how it is set up, its processes and its GPUs. It asks the host only while it is on the screen.
class ContainerDetails : public QWidget {
    Q_OBJECT
public:
    ContainerDetails(Folders folders, const HostBoard& board);
    void showContainer(const Container& container);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void watch();
    void showFacts(const std::optional<ContainerSetup>& setup, const QString& syncedFolder);
    void showProcesses(const std::vector<ContainerProcess>& processes, const QString& ifNone);
    void showGpus(const std::vector<ContainerGpu>& gpus);

    const Folders m_folders;
    const HostBoard& m_board;
    Container m_container;
    Task m_watching;
    QFormLayout* m_facts = new QFormLayout;
    RowTable* m_processes =
        new RowTable("containerProcesses", tr("Processes"), {tr("PID"), tr("User"), tr("CPU"), tr("Command")});
    QLabel* m_noProcesses = named("noProcesses", makeParagraph({}, TextStyle::Muted));
    RowTable* m_gpus = new RowTable("containerGpus", tr("GPU use"), {tr("GPU"), tr("Busy"), tr("Its memory")});
    QLabel* m_noGpus = makeParagraph(tr("It has no GPU."), TextStyle::Muted);
};

} // namespace rockyard
