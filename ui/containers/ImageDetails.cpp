#include "ui/containers/ImageDetails.h"

#include "ui/widgets/FormDialog.h"

namespace rockyard {
namespace {

enum ImageTab { LayersTab, EnvironmentTab, PinsTab, LockTab };

void showInstruction(QWidget* parent, int number, const QString& instruction)
{
    auto* dialog = new QDialog(parent);
    auto* text = new QPlainTextEdit(instruction);
    text->setReadOnly(true);
    text->setFont(monospaceFont());
    QVBoxLayout* layout = startDialog(dialog, ImageDetails::tr("Layer %1").arg(number), 110);
    layout->addWidget(text);
    addCloseButton(dialog);
    dialog->open();
}

} // namespace

ImageDetails::ImageDetails(Services& services) : m_services(services)
{
    m_lock->setReadOnly(true);
    m_lock->setFont(monospaceFont());
    m_layers->setToolTip(tr("Double-click a layer for its whole instruction."));
    m_tabs->addTab(m_layers, tr("Layers"));
    m_tabs->addTab(m_environment, tr("Environment"));
    m_tabs->addTab(m_pins, tr("Versions"));
    m_tabs->addTab(m_lock, tr("Lock file"));
    m_tabs->setTabToolTip(PinsTab, tr("The versions that the image's variables and build steps name"));
    m_tabs->setTabToolTip(LockTab, tr("The exact base, commits and packages that it was built from"));
    m_tabs->setTabVisible(LockTab, false);
    m_tabs->setElideMode(Qt::ElideRight);
    for (RowTable* table : {m_layers, m_environment, m_pins}) {
        table->allowSorting();
    }
    makeColumn(this, {m_problem, {m_tabs, 1}});
    connect(m_layers, &RowTable::activated, this, [this] {
        const int number = m_layers->selectedKey().toInt();
        showInstruction(this, number, m_layerList.at(number - 1).instruction);
    });
}

void ImageDetails::showImage(const ListedImage& image)
{
    if (std::exchange(m_shown, image.host + image.id) == m_shown) {
        return;
    }
    m_reading.cancel();
    m_problem->hide();
    m_tabs->setEnabled(false);
    if (image.id.isEmpty()) {
        showContents({});
        return;
    }
    m_reading = startTask(
        this,
        [&services = m_services, image](const TaskContext& task) {
            // Arrow keys run through the list faster than a host answers.
            sleepFor(std::chrono::milliseconds(120), task.stop());
            return readImage(probeHostOnce(services, image.host, task.stop()), image.id, task.stop());
        },
        [this](const ImageContents& contents) { showContents(contents); },
        [this](const Error& error) {
            showContents({});
            m_shown.clear();
            m_problem->showError(error);
        });
}

void ImageDetails::showContents(const ImageContents& contents)
{
    std::vector<Row> rows;
    m_layerList = contents.layers;
    for (const ImageLayer& layer : contents.layers) {
        const qint64 number = std::ssize(rows) + 1;
        rows.push_back({QString::number(number),
                        {{QString::number(number), Tone::Plain, number},
                         {layer.bytes > 0 ? formatBytes(layer.bytes) : QString(), Tone::Plain, layer.bytes},
                         {layer.instruction.left(400).simplified()}}});
    }
    m_layers->setRows(std::exchange(rows, {}));
    for (const auto& [name, value] : contents.facts.env.asKeyValueRange()) {
        rows.push_back({name, {{name}, {value.simplified()}}});
    }
    m_environment->setRows(std::exchange(rows, {}));
    const QMap<QString, QString> places{
        {"variable", tr("A variable")}, {"git", tr("A git checkout")}, {"pip", tr("A pip install")}};
    for (const ImagePin& pin : contents.pins) {
        rows.push_back({pin.kind + pin.name, {{pin.name}, {pin.version}, {places[pin.kind]}}});
    }
    m_pins->setRows(rows);
    m_lock->setPlainText(contents.lock ? contents.lock->toText() : QString());
    m_tabs->setTabVisible(LockTab, contents.lock.has_value());
    m_tabs->setEnabled(true);
}

} // namespace rockyard
