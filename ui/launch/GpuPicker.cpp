#include "ui/launch/GpuPicker.h"

#include "core/launch/GpuChoice.h"

namespace rockyard {

GpuPicker::GpuPicker(HostFacts host, const QString& list, bool waits) : m_host(std::move(host)), m_waits(waits)
{
    constexpr int columns = 2;
    QPushButton* all = onClick(makeButton("allGpus", tr("All")), this, [this] { choose("all"); });
    QPushButton* none = onClick(makeButton("noGpus", tr("None")), this, [this] { choose("none"); });
    QPushButton* pick = makeButton("pickFree", waits ? tr("Wait for any free GPUs") : tr("Pick free GPUs"));
    m_count->setAccessibleName(tr("How many free GPUs"));
    m_count->setRange(1, std::max(static_cast<int>(m_host.gpus.size()), 1));
    m_count->setValue(freeGpusWanted(list));
    m_count->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_count->setPrefix(tr("How many: "));
    m_count->setAlignment(Qt::AlignCenter);

    auto* cards = new QWidget;
    auto* grid = new QGridLayout(cards);
    grid->setContentsMargins(0, 0, 0, 0);
    for (const GpuParts& parts : m_host.wholeGpus()) {
        const int place = static_cast<int>(m_cards.size());
        GpuCard* card = m_cards.emplace_back(new GpuCard(parts, GpuCard::Purpose::Choosing));
        grid->addWidget(card, place / columns, place % columns);
        connect(card, &GpuCard::choiceChanged, this, &GpuPicker::takeTicks);
    }
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(grid->rowCount(), 1);
    QHBoxLayout* buttons = makeRow({all, none, nullptr, pick, m_count});
    makeColumn(this, {buttons, m_summary, {makeScrolling(cards), 1}}, QMargins(0, 6, 0, 0));
    for (QWidget* control : std::initializer_list<QWidget*>{m_count, pick}) {
        control->setHidden(m_host.gpus.empty());
    }

    const auto pickFree = [this] { choose(QString("free:%1").arg(m_count->value())); };
    connect(pick, &QPushButton::clicked, this, pickFree);
    connect(m_count, &QSpinBox::valueChanged, this, pickFree);
    choose(list);
}

void GpuPicker::choose(const QString& list)
{
    m_list = list;
    std::vector<Gpu> chosen;
    try {
        chosen = m_waits && freeGpusWanted(list) > 0 ? chosen : selectGpus(m_host, list, m_use);
    } catch (const Error&) {
        chosen.clear(); // The sheet shows why, in place of the flags.
    }
    for (GpuCard* card : m_cards) {
        card->setChosen(chosen);
    }
    QString summary =
        chosen.empty() ? tr("The container gets no GPU.") : tr("The container gets %1.").arg(describeGpus(chosen));
    if (const int count = freeGpusWanted(list); m_waits && count > 0) {
        summary = count == 1 ? tr("The run takes one free GPU, and waits for it if need be.")
                             : tr("The run takes %1 free GPUs, and waits for them if need be.").arg(count);
    } else if (m_waits && !chosen.empty()) {
        summary += list == "all" ? tr(" The run waits until all are free.")
                                 : tr(" The run waits only for other runs, and shares with any other program.");
    } else if (count > 0) {
        summary += tr(" Free ones are picked anew for each new container.");
    } else if (list == discreteGpus && chosen.size() < m_host.gpus.size()) {
        summary += tr(" The integrated one is left out, since programs often fail on it.");
    } else if (m_host.isWsl && m_host.gpus.empty() && list != "none") {
        summary = tr("Under WSL2 a container gets all of Windows' GPUs, or none.");
    }
    m_summary->setText(summary);
    Q_EMIT changed();
}

void GpuPicker::takeTicks()
{
    std::vector<Gpu> chosen;
    for (const GpuCard* card : m_cards) {
        std::ranges::copy(card->chosen(), std::back_inserter(chosen));
    }
    choose(chosen.size() == m_host.gpus.size() ? "all" : stableNames(chosen));
}

void GpuPicker::showUse(const LiveUse& use)
{
    m_use = use;
    for (GpuCard* card : m_cards) {
        const Gpu& gpu = *std::ranges::find(m_host.gpus, card->pci(), &Gpu::pci);
        addSample(m_history[gpu.pci], use.of(gpu), gpu);
        card->showUse(use.of(gpu), m_history[gpu.pci]);
    }
    if (freeGpusWanted(m_list) > 0) {
        choose(m_list);
    }
}

} // namespace rockyard
