#pragma once

#include "core/recipes/Plan.h"
#include "ui/recipes/VersionBox.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

/// One component in the picker: a line with a tick, which opens into a card while the component is in the recipe.
class ComponentRow : public QFrame {
    Q_OBJECT
public:
    ComponentRow(const CatalogEntry& entry, ComponentChoice choice);

    const CatalogEntry& entry() const { return m_entry; }
    /// Kept while the row is unticked, so that ticking it again loses nothing.
    const ComponentChoice& choice() const { return m_choice; }
    /// False for a row that is ticked only because another needs it.
    bool isChosen() const { return m_chosen; }
    bool isTicked() const { return m_chosen || m_needed; }
    /// Null until the row has been open.
    VersionBox* versionBox() const { return m_version; }

    void showChoice(const ComponentChoice& choice, bool chosen);
    /// Null if the plan does not have it. `neededBy` names the others that do need it.
    void showPlanned(const PlannedComponent* planned, const QStringList& neededBy, const QString& pinnedBy = {});

Q_SIGNALS:
    void edited();
    void settingsWanted();
    void versionsWanted();

private:
    void makeDetails();
    void showState();

    const CatalogEntry m_entry;
    ComponentChoice m_choice;
    bool m_chosen = false;
    bool m_needed = false;
    QCheckBox* m_tick = new QCheckBox;
    QLabel* m_brief;
    QHBoxLayout* m_line;
    // Most rows are never opened, so these are made when one is.
    QWidget* m_details = nullptr;
    VersionBox* m_version = nullptr;
    QPushButton* m_settings = nullptr;
    QLabel* m_changes = nullptr;
    QLabel* m_reason = nullptr;
    QLabel* m_note = nullptr;
};

} // namespace rockyard
