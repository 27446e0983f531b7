#pragma once

#include "physics/scene/scene.h"

#include <QLabel>

#include <memory>

namespace polhode::ui {

class Subject;

/// The friction and bounce that act between one body and what it rests on, or else the ground. They
/// are a mix of both materials, so neither body's own rows show them.
class PairRemark : public QLabel {
    Q_OBJECT

public:
    explicit PairRemark(const Subject& subject);
    void refresh();

private:
    const Subject& subject_;
    std::shared_ptr<const Scene> shown_;
};

/// Says so while a top has no air to slow it, and offers some.
class VacuumRemark : public QLabel {
    Q_OBJECT

public:
    explicit VacuumRemark(const Subject& subject);
    void refresh();

private:
    const Subject& subject_;
};

} // namespace polhode::ui
