#include "ui/window/SettingsDialog.h"

#include "ui/containers/RegistryDialog.h"
#include "ui/terminal/TerminalFont.h"

namespace rockyard {

SettingsDialog::SettingsDialog(Services& services, Preferences& preferences, QWidget* parent)
    : TabbedAsLaidOut(parent), m_services(services), m_preferences(preferences)
{
    setObjectName("settings");
    QCheckBox* live =
        makeCheckBox("settingLiveUse", tr("Refresh the GPUs' use automatically"), preferences.readsLiveUse());
    QCheckBox* announce =
        makeCheckBox("settingAnnounce", tr("Show a desktop notification when one ends"), preferences.announcesBuilds());

    auto* form = new QFormLayout;
    form->setSpacing(10);
    form->addRow(tr("Theme"), makeThemeChoice());
    form->addRow(tr("Terminal text"), makeTextSizeChoice());
    form->addRow(tr("Hosts"), live);
    form->addRow(tr("Builds and runs"), announce);
    form->addRow(tr("Team registry"), makeRegistryRow());
    QVBoxLayout* layout = startDialog(this, tr("Settings"), 72);
    layout->addLayout(form);
    layout->addWidget(makeLabel(tr("A host's own settings are under Edit on the Hosts page."), TextStyle::Muted));
    layout->addStretch();
    addCloseButton(this)->setDefault(true);
    form->itemAt(0, QFormLayout::FieldRole)->widget()->setFocus();

    connect(live, &QCheckBox::toggled, &preferences, &Preferences::setReadsLiveUse);
    connect(announce, &QCheckBox::toggled, &preferences, &Preferences::setAnnouncesBuilds);
    showRegistry();
    alignFormLabels(this);
}

QComboBox* SettingsDialog::makeThemeChoice()
{
    QComboBox* box = makeComboBox("settingTheme", tr("Theme"));
    box->addItem(tr("As the desktop"), "desktop");
    box->addItem(tr("Light"), "light");
    box->addItem(tr("Dark"), "dark");
    box->setCurrentIndex(std::max(box->findData(m_preferences.themeName()), 0));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, box] { m_preferences.setThemeName(box->currentData().toString()); });
    return box;
}

QComboBox* SettingsDialog::makeTextSizeChoice()
{
    QComboBox* box = makeComboBox("settingTextSize", tr("The size of the terminal's text"));
    for (int steps = leastTerminalZoom; steps <= mostTerminalZoom; ++steps) {
        box->addItem(tr("%1%").arg(qRound(terminalScale(steps) * 100)), steps);
    }
    box->setCurrentIndex(box->findData(std::clamp(m_preferences.terminalZoom(), leastTerminalZoom, mostTerminalZoom)));
    connect(box, &QComboBox::currentIndexChanged, this,
            [this, box] { m_preferences.setTerminalZoom(box->currentData().toInt()); });
    return box;
}

QLayout* SettingsDialog::makeRegistryRow()
{
    QPushButton* change = makeButton("changeRegistry", tr("Change…"));
    connect(change, &QPushButton::clicked, this, [this] {
        auto* dialog = openDialog(new RegistryDialog(m_services, this));
        connect(dialog, &QDialog::finished, this, &SettingsDialog::showRegistry);
    });
    QHBoxLayout* row = makeRow({m_registry, change});
    row->setStretch(0, 1);
    return row;
}

void SettingsDialog::showRegistry()
{
    startTask(
        this, [&services = m_services](const TaskContext&) { return findRegistry(services); },
        [this](const Registry& registry) { m_registry->setText(registry.isSet() ? registry.address : tr("None")); },
        [this](const Error& error) { m_registry->setText(error.summary()); });
}

} // namespace rockyard
