#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

class UseGraph;

/// One whole GPU: what it is, its partitions, and what it is doing for whom.
class GpuCard : public QFrame {
    Q_OBJECT
public:
    enum class Purpose { Showing, Choosing };
    explicit GpuCard(GpuParts parts, Purpose purpose = Purpose::Showing);

    const QString& pci() const { return m_parts.front().pci; }
    void showUse(const GpuUse& use, const UseHistory& history);

    /// For a card that is there for choosing. Its own parts among `gpus` get a tick.
    void setChosen(const std::vector<Gpu>& gpus);
    std::vector<Gpu> chosen() const;

Q_SIGNALS:
    /// By the user.
    void choiceChanged();

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    QLayout* makePartitionChips(Purpose purpose);
    QCheckBox* makeTick(const Gpu& part);

    GpuParts m_parts;
    UseGraph* m_graph;
    QLabel* m_state = named("gpuState", makeLabel());
    QLabel* m_figures = makeParagraph();
    QLabel* m_users = makeParagraph();
    std::vector<QLabel*> m_chips;
    std::vector<QCheckBox*> m_ticks;
};

} // namespace rockyard
