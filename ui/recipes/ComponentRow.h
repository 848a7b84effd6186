#pragma once

#include "core/recipes/Catalog.h"
#include "ui/widgets/Controls.h"

#include <QCheckBox>

namespace rockyard {

/// One component in the picker: a tick, and for a compiled one its version and source.
class ComponentRow : public QFrame {
    Q_OBJECT
public:
    ComponentRow(const CatalogEntry& entry, const ComponentChoice& choice, bool chosen);

    /// False for a row that is ticked only because another needs it.
    bool isChosen() const { return m_chosen; }
    ComponentChoice choice() const;
    /// An empty reason means that nothing needs it.
    void showAddedBecause(const QString& reason);
    /// Returns the last of its controls.
    QWidget* followInTabOrder(QWidget* previous);

Q_SIGNALS:
    void edited();

private:
    void showTick();

    ComponentChoice m_choice;
    bool m_chosen;
    bool m_compiled;
    QCheckBox* m_tick = new QCheckBox;
    QComboBox* m_version;
    QLineEdit* m_source;
    QLabel* m_reason = makeParagraph();
};

} // namespace rockyard
