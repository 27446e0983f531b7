#pragma once

#include "physics/scene/top/catalogue.h"

#include <QWidget>

class QGridLayout;
class QTabWidget;

namespace polhode::ui {

class Bench;
class PlanView;
class SceneView;

/// The bench's top as it is now: in the round, from above, in section, and in figures.
class Preview : public QWidget {
    Q_OBJECT

public:
    explicit Preview(Bench& bench);

    /// The view from above shows this part. For any other shelf it shows the layer.
    void followShelf(Shelf shelf);
    void showFromAbove();

private:
    QLayout* makeBalanceRow();
    void addFigure(const QString& name, const QString& label, const QString& tip,
                   std::function<QString()> text);
    void frameTop();

    Bench& bench_;
    SceneView* view_;
    PlanView* plan_;
    QTabWidget* views_;
    QGridLayout* figures_;
    Vec2 framedSize_ = Vec2::Zero();
};

} // namespace polhode::ui
