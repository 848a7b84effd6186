#pragma once

#include "core/recipes/Plan.h"

#include <QWidget>

namespace rockyard {

/// The plan as a picture: the base on the left, and each component to the right of what it needs.
class DependencyView : public QWidget {
    Q_OBJECT
public:
    DependencyView();
    void showPlan(const Plan& plan);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Node {
        QString name;
        QString detail;
        QString explanation;
        bool added = false;
        std::vector<std::size_t> needs; ///< Those that it doesn't reach through another.
        int column = 0;
        QRect box;
    };

    void layOut();

    std::vector<Node> m_nodes;
    std::optional<std::size_t> m_pointedAt;
};

} // namespace rockyard
