#include "ui/hosts/ImportDialog.h"

#include "core/model/Destination.h"

namespace rockyard {
namespace {

std::pair<QString, Tone> describeAction(ImportStep::Action action)
{
    switch (action) {
    case ImportStep::Action::Add:
        return {ImportDialog::tr("New"), Tone::Good};
    case ImportStep::Action::Update:
        return {ImportDialog::tr("Update"), Tone::Info};
    case ImportStep::Action::Differs:
        return {ImportDialog::tr("Differs"), Tone::Warning};
    case ImportStep::Action::Bad:
        return {ImportDialog::tr("Can't read"), Tone::Bad};
    case ImportStep::Action::Skip:
        return {ImportDialog::tr("Left out"), Tone::Muted};
    case ImportStep::Action::Known:
        break;
    }
    return {ImportDialog::tr("Already here"), Tone::Muted};
}

bool isTickable(const QTreeWidgetItem* item)
{
    return item->flags().testFlag(Qt::ItemIsUserCheckable);
}

} // namespace

ImportDialog::ImportDialog(const Services& services, const QString& path, QWidget* parent)
    : FormDialog(tr("Import hosts from %1").arg(QFileInfo(path).fileName()), tr("Import"), parent), m_services(services)
{
    m_summary->setText(tr("Reading %1…").arg(path));
    m_replace->hide();
    m_rows->setMinimumSize(fontMetrics().averageCharWidth() * 130, fontMetrics().height() * 24);
    form()->addRow(m_summary);
    setBody({m_badRows, m_rows}, m_rows);
    addFooter({m_all, m_replace});
    setReady(false);

    connect(m_replace, &QCheckBox::toggled, this, &ImportDialog::showPlan);
    connect(m_rows, &QTreeWidget::itemChanged, this, &ImportDialog::countTicks);
    connect(m_all, &QCheckBox::clicked, this, [this](bool ticked) {
        const QSignalBlocker quiet(m_rows);
        for (QTreeWidgetItem* item : m_rows->rows()) {
            if (isTickable(item)) {
                item->setCheckState(0, ticked ? Qt::Checked : Qt::Unchecked);
            }
        }
        countTicks();
    });
    startTask(
        this,
        [&database = services.database, path](const TaskContext& task) {
            return std::pair(readHostFile(path, task.stop()), database.hosts());
        },
        [this](const std::pair<HostFile, std::vector<Host>>& read) {
            std::tie(m_file, m_inventory) = read;
            showPlan();
            m_rows->setFocus();
        },
        [this](const Error& error) {
            for (QWidget* part : std::initializer_list<QWidget*>{m_summary, m_rows, m_all}) {
                part->hide();
            }
            showProblem(error);
        });
}

void ImportDialog::showPlan()
{
    constexpr qsizetype mostBadRowsListed = 3;
    keepTicks();
    std::vector<ListedHost> rows = m_file.hosts;
    for (ListedHost& row : rows) {
        row.suggested = !row.host.name.isEmpty(); // The user decides, by its tick.
    }
    const std::vector<ImportStep> steps = planImport(rows, m_inventory, choice());
    QList<QTreeWidgetItem*> items;
    QStringList bad;
    for (const ImportStep& step : steps) {
        const auto [result, tone] = describeAction(step.action);
        auto* item = new QTreeWidgetItem({step.host.name, QString::number(step.line), result,
                                          formatDestination(step.host), step.host.tags.join(", "), step.remark});
        item->setIcon(2, toneIcon(tone));
        item->setToolTip(5, plainToolTip(step.remark));
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                       (step.changesInventory() ? Qt::ItemIsUserCheckable : Qt::NoItemFlags));
        if (step.changesInventory()) {
            item->setCheckState(0, m_file.hosts[items.size()].suggested ? Qt::Checked : Qt::Unchecked);
        }
        items << item;
        if (step.action == ImportStep::Action::Bad) {
            bad << tr("Line %1: %2").arg(step.line).arg(step.remark);
        }
        m_replace->setVisible(m_replace->isVisible() || step.action == ImportStep::Action::Differs);
    }
    m_rows->clear();
    m_rows->addTopLevelItems(items);
    m_rows->fitColumns();
    if (!bad.isEmpty()) {
        m_badRows->showMessage(Tone::Bad,
                               bad.size() == 1 ? tr("One row can't be read, and is left out.")
                                               : tr("%1 rows can't be read, and are left out.").arg(bad.size()),
                               bad.mid(0, mostBadRowsListed).join('\n'));
    }
    m_summary->setText(tr("Read as: %1. Nothing is stored or contacted until you import.").arg(m_file.format));
    countTicks();
}

void ImportDialog::countTicks()
{
    const qsizetype ticked = m_rows->tickedNames().size();
    const auto tickable = std::ranges::count_if(m_rows->rows(), isTickable);
    m_all->setChecked(ticked > 0 && ticked == tickable);
    m_all->setEnabled(tickable > 0);
    setReady(ticked > 0, ticked == 1 ? tr("Import 1 host") : tr("Import %1 hosts").arg(ticked));
}

void ImportDialog::keepTicks()
{
    for (int row = 0; row < m_rows->topLevelItemCount(); ++row) {
        if (const QTreeWidgetItem* item = m_rows->topLevelItem(row); isTickable(item)) {
            m_file.hosts[row].suggested = item->checkState(0) == Qt::Checked;
        }
    }
}

void ImportDialog::submit()
{
    keepTicks();
    finishInTask([&services = m_services, rows = m_file.hosts,
                  chosen = choice()](const TaskContext&) { return importHosts(services, rows, chosen); },
                 [this](const std::vector<ImportStep>& steps) {
                     const auto count = [&steps](ImportStep::Action action) {
                         return std::ranges::count(steps, action, &ImportStep::action);
                     };
                     const auto first = std::ranges::find_if(steps, &ImportStep::changesInventory);
                     const auto leftOut = count(ImportStep::Action::Bad) + count(ImportStep::Action::Differs);
                     const QString summary = tr("Imported hosts: %1 added, %2 updated")
                                                 .arg(count(ImportStep::Action::Add))
                                                 .arg(count(ImportStep::Action::Update));
                     Q_EMIT imported(summary + (leftOut > 0 ? tr(", %1 left out.").arg(leftOut) : "."),
                                     first == steps.end() ? QString() : first->host.name);
                 });
}

} // namespace rockyard
