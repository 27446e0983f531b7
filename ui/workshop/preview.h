#pragma once

#include "physics/core/math.h"

#include <QWidget>

class QGridLayout;

namespace polhode::ui {

class Bench;
class SceneView;

/// The bench's top as it is now: in the round, in section, and in figures.
class Preview : public QWidget {
    Q_OBJECT

public:
    explicit Preview(Bench& bench);

private:
    void addFigure(const QString& name, const QString& label, const QString& tip,
                   std::function<QString()> text);
    void frameTop();

    Bench& bench_;
    SceneView* view_;
    QGridLayout* figures_;
    Vec2 framedSize_ = Vec2::Zero();
};

} // namespace polhode::ui
