#include "ui/builds/CompareDialog.h"

#include "core/builds/Comparison.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {
namespace {

QString buildCaption(const Job& job)
{
    return CompareDialog::tr("%1 on %2, %3")
        .arg(job.build.lock.recipe, job.host, QLocale().toString(job.startedAt.toLocalTime(), "d MMM HH:mm:ss"));
}

} // namespace

CompareDialog::CompareDialog(Job job, std::vector<Job> others, QWidget* parent)
    : QDialog(parent), m_job(std::move(job)), m_others(std::move(others))
{
    for (const Job& other : m_others) {
        m_choice->addItem(QString("%1 (%2)").arg(buildCaption(other), stateName(other.state)));
    }
    const auto before = std::ranges::find_if(m_others, [this](const Job& other) {
        return other.build.lock.recipe == m_job.build.lock.recipe && other.id < m_job.id;
    });
    m_choice->setCurrentIndex(before == m_others.end() ? 0 : static_cast<int>(before - m_others.begin()));
    QVBoxLayout* layout = startDialog(this, tr("Compare %1").arg(buildCaption(m_job)), 110);
    layout->addLayout(makeRow({makeLabel(tr("With")), m_choice, nullptr, m_onlyDifferences}));
    layout->addWidget(m_table, 1);
    addCloseButton(this, "close");
    resize(minimumWidth(), fontMetrics().height() * 36);
    m_choice->setFocus();

    connect(m_choice, &QComboBox::currentIndexChanged, this, &CompareDialog::showComparison);
    connect(m_onlyDifferences, &QCheckBox::toggled, this, &CompareDialog::showComparison);
    showComparison();
}

void CompareDialog::showComparison()
{
    const auto orDash = [](const QString& text) { return text.isEmpty() ? "–" : text; };
    std::vector<Row> rows;
    for (const Difference& row : compareJobs(m_job, m_others.at(m_choice->currentIndex()))) {
        if (row.differs() || !m_onlyDifferences->isChecked()) {
            const Tone mark = row.differs() && !m_onlyDifferences->isChecked() ? Tone::Info : Tone::Plain;
            rows.push_back({row.what, {{row.what}, {orDash(row.first), mark}, {orDash(row.second), mark}}});
        }
    }
    m_table->setRows(std::move(rows));
}

} // namespace rockyard
