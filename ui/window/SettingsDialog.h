#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Preferences.h"
#include "ui/widgets/TabOrder.h"

#include <QDialog>

namespace rockyard {

/// Each choice holds at once.
class SettingsDialog : public TabbedAsLaidOut<QDialog> {
    Q_OBJECT
public:
    SettingsDialog(Services& services, Preferences& preferences, QWidget* parent);

private:
    QComboBox* makeThemeChoice();
    QComboBox* makeTextSizeChoice();
    QLayout* makeRegistryRow();
    void showRegistry();

    Services& m_services;
    Preferences& m_preferences;
    QLabel* m_registry = named("settingRegistry", makeParagraph());
};

} // namespace rockyard
