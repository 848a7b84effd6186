#include "ui/containers/ImageDiffDialog.h"

#include "ui/widgets/FormDialog.h"

#include <QApplication>
#include <QClipboard>

namespace rockyard {
namespace {

Row differenceRow(const ImageDifference& each)
{
    const QMap<QString, Cell> changes{{"added", {ImageDiffDialog::tr("Added")}},
                                      {"removed", {ImageDiffDialog::tr("Removed")}},
                                      {"newer", {ImageDiffDialog::tr("Newer")}},
                                      {"older", {ImageDiffDialog::tr("Older"), Tone::Warning}},
                                      {"changed", {ImageDiffDialog::tr("Changed")}}};
    return {each.kind + ':' + each.name,
            {{each.name},
             {each.kind == "env" ? ImageDiffDialog::tr("variable") : each.kind},
             {each.first.value_or("–").simplified()},
             {each.second.value_or("–").simplified()},
             changes[each.change()]}};
}

} // namespace

ImageDiffDialog::ImageDiffDialog(Services& services, ListedImage image, std::vector<ListedImage> others,
                                 QWidget* parent)
    : QDialog(parent), m_services(services), m_image(std::move(image)), m_others(std::move(others))
{
    std::erase_if(m_others, [this](const ListedImage& other) {
        return other.host == m_image.host && other.name == m_image.name;
    });
    // Most likely it is another tag of the same image.
    std::ranges::stable_sort(m_others, {}, [this](const ListedImage& other) {
        return std::pair(imageStem(other.name) != imageStem(m_image.name), other.host != m_image.host);
    });
    for (const ListedImage& other : m_others) {
        m_choice->addItem(tr("%1 on %2").arg(other.name, other.host));
    }
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(48);
    m_choice->setPlaceholderText(tr("Choose an image"));
    m_choice->setCurrentIndex(-1);
    m_table->allowSorting();
    m_copy->setEnabled(false);
    QVBoxLayout* layout = startDialog(this, tr("Compare %1 on %2").arg(m_image.name, m_image.host), 120);
    addParts(layout, {makeRow({makeLabel(tr("With")), m_choice, nullptr, m_search}), {m_table, 1}, m_notice});
    addCloseButton(this, "close", m_copy);
    resize(minimumWidth(), fontMetrics().height() * 36);
    m_choice->setFocus();

    connect(m_choice, &QComboBox::currentIndexChanged, this, &ImageDiffDialog::compare);
    connect(m_search, &QLineEdit::textChanged, this, &ImageDiffDialog::showDifferences);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        const QString heading = tr("From %1 to %2:").arg(m_others.at(m_choice->currentIndex()).name, m_image.name);
        QApplication::clipboard()->setText(
            (QStringList{heading} + describeDifferences(shownDifferences())).join("\n- "));
    });
    if (!m_others.empty() && imageStem(m_others.front().name) == imageStem(m_image.name)) {
        m_choice->setCurrentIndex(0);
    }
}

void ImageDiffDialog::compare()
{
    const ListedImage& other = m_others.at(m_choice->currentIndex());
    m_reading.cancel();
    m_differences.clear();
    showDifferences();
    m_notice->showMessage(Tone::Busy, tr("Reading both images…"));
    m_reading = startTask(
        this,
        [&services = m_services, first = ImageOnHost{other.name, other.host},
         second = ImageOnHost{m_image.name, m_image.host}](const TaskContext& task) {
            return diffImages(services, first, second, task.stop());
        },
        [this](const std::vector<ImageDifference>& differences) {
            m_differences = differences;
            m_notice->showMessage(Tone::Good, tr("Their packages and variables are the same."));
            m_notice->setVisible(differences.empty());
            showDifferences();
        },
        m_notice->errorHandler());
}

std::vector<ImageDifference> ImageDiffDialog::shownDifferences() const
{
    std::vector<ImageDifference> shown = m_differences;
    std::erase_if(shown,
                  [this](const ImageDifference& each) { return !differenceRow(each).matches(m_search->text()); });
    return shown;
}

void ImageDiffDialog::showDifferences()
{
    std::vector<Row> rows;
    std::ranges::transform(shownDifferences(), std::back_inserter(rows), differenceRow);
    m_copy->setEnabled(!rows.empty());
    m_table->setRows(std::move(rows));
}

} // namespace rockyard
