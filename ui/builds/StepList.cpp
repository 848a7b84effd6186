#include "ui/builds/StepList.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Icons.h"

#include <QHeaderView>

namespace rockyard {
namespace {

QIcon stepIcon(StepState state)
{
    switch (state) {
    case StepState::Pending:
        return themedIcon("pending", Tone::Muted);
    case StepState::Running:
        return toneIcon(Tone::Busy);
    case StepState::Done:
        return toneIcon(Tone::Good);
    case StepState::Cached:
        return themedIcon("good", Tone::Muted);
    case StepState::Failed:
        return toneIcon(Tone::Bad);
    case StepState::Stopped:
        break;
    }
    return toneIcon(Tone::Muted);
}

/// Several steps as one.
BuildStep sumOf(const std::vector<BuildStep>& steps)
{
    const auto has = [&steps](StepState state) { return std::ranges::count(steps, state, &BuildStep::state) > 0; };
    BuildStep sum;
    for (const StepState state :
         {StepState::Cached, StepState::Done, StepState::Stopped, StepState::Running, StepState::Failed}) {
        sum.state = has(state) ? state : sum.state;
    }
    if (has(StepState::Pending) && (sum.state == StepState::Done || sum.state == StepState::Cached)) {
        sum.state = StepState::Pending;
    }
    for (const BuildStep& step : steps) {
        sum.seconds += step.seconds;
    }
    return sum;
}

} // namespace

StepList::StepList()
{
    setObjectName("steps");
    setAccessibleName(tr("Steps"));
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setIconSize({16, 16});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, fontMetrics().horizontalAdvance("00 min 00 s") + 10);
    connect(this, &QTreeWidget::currentItemChanged, this, &StepList::announceChoice);
}

void StepList::announceChoice()
{
    if (currentItem()) {
        Q_EMIT stepsChosen(m_stepsOf[currentItem()]);
    }
}

void StepList::showJob(const Job& job)
{
    if (std::exchange(m_jobId, job.id) != job.id) {
        addItems(job);
    }
    topLevelItem(0)->setText(1, formatDuration(job.seconds()));
    for (int index = 1; index < topLevelItemCount(); ++index) {
        showGroup(topLevelItem(index), job);
    }
}

void StepList::addItems(const Job& job)
{
    const QSignalBlocker quiet(this);
    clear();
    m_stepsOf.clear();
    m_itemOf.clear();
    m_shownStates.clear();
    const auto add = [](auto* parent, const QString& text) {
        auto* item = new QTreeWidgetItem(parent, {text});
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        return item;
    };
    setCurrentItem(add(this, tr("Whole log")));
    currentItem()->setIcon(0, themedIcon("builds"));
    QMap<std::pair<QString, bool>, QTreeWidgetItem*> groups;
    for (int index = 0; index < std::ssize(job.steps); ++index) {
        const BuildStep& step = job.steps[index];
        // The pull before the user's own Dockerfile is of that file's images.
        const bool isOwnPull = index == 0 && job.steps.size() > 1 && job.steps[1].isOfOwnDockerfile();
        const QString title = job.steps[isOwnPull ? 1 : index].group();
        QTreeWidgetItem*& group = groups[{title, step.component.isEmpty()}];
        group = group ? group : add(this, title);
        m_stepsOf[group].insert(index);
        m_itemOf[index] = add(group, step.title);
        m_itemOf[index]->setToolTip(0, plainToolTip(step.title));
        m_stepsOf[m_itemOf[index]] = {index};
    }
}

void StepList::showGroup(QTreeWidgetItem* group, const Job& job)
{
    // Gives whether the state is new.
    const auto show = [this](QTreeWidgetItem* item, const BuildStep& step) {
        item->setText(1, step.describeTime());
        const auto [shown, isFirst] = m_shownStates.try_emplace(item, step.state);
        if (!isFirst && std::exchange(shown->second, step.state) == step.state) {
            return false;
        }
        item->setIcon(0, stepIcon(step.state));
        item->setData(0, Qt::AccessibleDescriptionRole, stateName(step.state));
        return true;
    };
    std::vector<BuildStep> listed;
    for (const int index : m_stepsOf[group]) {
        const BuildStep& step = job.steps.at(index);
        QTreeWidgetItem* item = m_itemOf[index];
        if (item->isHidden() == step.isWorthListing()) {
            item->setHidden(!step.isWorthListing());
        }
        if (step.isWorthListing()) {
            listed.push_back(step);
            show(item, step);
            item->setText(0, step.state == StepState::Running && !step.progress.isEmpty()
                                 ? tr("Pulled %1").arg(step.progress)
                                 : step.title);
        }
    }
    group->setHidden(listed.empty());
    // What is at work or has failed opens, and what is finished makes room, unless the user is looking at it.
    if (const BuildStep sum = sumOf(listed); show(group, sum)) {
        const bool holdsSelection = currentItem() == group || (currentItem() && currentItem()->parent() == group);
        group->setExpanded(holdsSelection || sum.state == StepState::Running || sum.state == StepState::Failed ||
                           sum.state == StepState::Stopped);
    }
}

void StepList::selectStep(int index)
{
    if (const auto item = m_itemOf.find(index); item != m_itemOf.end() && !item->second->isHidden()) {
        setCurrentItem(item->second);
    }
}

} // namespace rockyard
