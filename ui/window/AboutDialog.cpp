#include "ui/window/AboutDialog.h"

#include "ui/widgets/FormDialog.h"

namespace rockyard {

AboutDialog::AboutDialog(const Folders& folders, QWidget* parent) : QDialog(parent)
{
    QPushButton* close = makeButton("cancel", tr("Close"));
    auto* places = new QFormLayout;
    places->addRow(tr("Recipes and settings"), makeParagraph(folders.config, TextStyle::Muted));
    places->addRow(tr("Hosts and builds"), makeParagraph(folders.data, TextStyle::Muted));
    places->addRow(tr("Logs"), makeParagraph(folders.state, TextStyle::Muted));
    QVBoxLayout* layout = startDialog(this, tr("Rockyard %1").arg(ROCKYARD_VERSION), 76);
    layout->addWidget(makeLabel(tr("Builds ROCm images on your GPU machines, and opens shells in them.")));
    layout->addLayout(places);
    layout->addLayout(makeRow({nullptr, close}));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
}

} // namespace rockyard
