#pragma once

#include "physics/core/units.h"
#include "physics/property/property.h"

#include <QObject>

#include <functional>
#include <map>

namespace polhode::ui {

class Document;

/// Turns a sideways drag on a widget into changes of a number, as one undo step. Shift makes the
/// steps ten times finer, and Esc takes the drag back.
class Scrubber : public QObject {
    Q_OBJECT

public:
    /// `moved` is to edit the scene, with the help of `valueFor`.
    Scrubber(QWidget& handle, Document& document, std::function<void(Scrubber&)> moved);
    ~Scrubber() override;

    /// Where the drag has taken this thing's number, whose value is `now`. Each thing moves on from
    /// its own value, and lands on round figures in `unit`.
    double valueFor(Id thing, double now, const Unit& unit, const Range& range);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeMouse(const QEvent& event);
    void finish();

    Document& document_;
    std::function<void(Scrubber&)> moved_;
    std::map<Id, double> starts_;
    double stepsPerUnit_ = 0; ///< 0 until the first value is seen
    double lastX_ = 0;
    int tenths_ = 0; ///< of a step, since the press
    bool pressed_ = false;
    bool dragging_ = false;
};

} // namespace polhode::ui
