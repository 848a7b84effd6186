#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

class UseGraph;

/// One whole GPU: what it is, its partitions, and what it is doing for whom.
class GpuCard : public QFrame {
    Q_OBJECT
public:
    explicit GpuCard(GpuParts parts);

    const QString& pci() const { return m_parts.front().pci; }
    void showUse(const GpuUse& use, const UseHistory& history);

private:
    QLayout* makePartitionChips();

    GpuParts m_parts;
    UseGraph* m_graph;
    QLabel* m_figures = makeParagraph();
    QLabel* m_users = makeParagraph();
    std::vector<QLabel*> m_chips;
};

} // namespace rockyard
