#include "ui/builds/CompareDialog.h"

#include "core/builds/Comparison.h"
#include "ui/builds/ChangesPanel.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

CompareDialog::CompareDialog(Services& services, Job job, std::vector<Job> others, QWidget* parent)
    : QDialog(parent), m_services(services), m_job(std::move(job)), m_others(std::move(others))
{
    for (const Job& other : m_others) {
        m_choice->addItem(QString("%1 (%2)").arg(buildCaption(other), stateName(other.state)));
    }
    const std::optional<Job> good = m_job.state == JobState::Failed ? lastGoodBuild(m_job, m_others) : std::nullopt;
    const auto before = std::ranges::find_if(m_others, [&](const Job& other) {
        return good ? other.id == good->id : other.build.lock.recipe == m_job.build.lock.recipe && other.id < m_job.id;
    });
    m_choice->setCurrentIndex(before == m_others.end() ? 0 : static_cast<int>(before - m_others.begin()));
    QVBoxLayout* layout = startDialog(this, tr("Compare %1").arg(buildCaption(m_job)), 110);
    layout->addLayout(makeRow({makeLabel(tr("With")), m_choice, nullptr, m_onlyDifferences}));
    QSplitter* parts = makeSplitter("compareDivider", Qt::Vertical, m_changes, m_table, {4500, 5500});
    parts->setHandleWidth(10);
    layout->addWidget(parts, 1);
    addCloseButton(this, "close", onClick(makeButton("bisectBoth", tr("Find what broke it…")), this, [this] {
                       const auto [earlier, later] = bothJobs();
                       accept();
                       Q_EMIT bisectionRequested(earlier, later);
                   }));
    resize(minimumWidth(), fontMetrics().height() * 36);
    m_choice->setFocus();

    connect(m_choice, &QComboBox::currentIndexChanged, this, &CompareDialog::showComparison);
    connect(m_onlyDifferences, &QCheckBox::toggled, this, &CompareDialog::showComparison);
    connect(m_choice, &QComboBox::currentIndexChanged, this, &CompareDialog::showChanges);
    showComparison();
    showChanges();
}

std::pair<Job, Job> CompareDialog::bothJobs() const
{
    const Job& other = m_others.at(m_choice->currentIndex());
    return other.id < m_job.id ? std::pair(other, m_job) : std::pair(m_job, other);
}

void CompareDialog::showChanges()
{
    const auto [earlier, later] = bothJobs();
    m_reading.cancel();
    m_reading = readChanges(m_services, earlier, later, mostChangeLines, m_changes);
}

void CompareDialog::showComparison()
{
    const auto orDash = [](const QString& text) { return text.isEmpty() ? "–" : text; };
    std::vector<Row> rows;
    for (const Difference& row : compareJobs(m_job, m_others.at(m_choice->currentIndex()))) {
        if (row.differs() || !m_onlyDifferences->isChecked()) {
            const auto cell = [&](const QString& text) {
                return Cell{.text = orDash(text), .isMarked = row.differs()};
            };
            rows.push_back({row.what, {{row.what}, cell(row.first), cell(row.second)}});
        }
    }
    m_table->setRows(std::move(rows));
}

} // namespace rockyard
