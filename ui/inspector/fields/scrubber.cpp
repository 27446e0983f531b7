#include "ui/inspector/fields/scrubber.h"

#include "ui/document/document.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMouseEvent>
#include <QWidget>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {
namespace {

/// A hand wanders by this many pixels in a plain click.
constexpr double scrubSlack = 3;

/// A pixel is a step. A size moves by its third digit. What can be 0 or less has no scale of its
/// own near 0, so its steps are no finer than a hundredth.
double scrubStepsPerUnit(double shown, const Unit& unit, const Range& range) {
    if (unit.dimension == Dimension::Angle) {
        return 1;
    }
    const double usual = unit.symbol == "rpm" ? 1 : 100;
    if (shown == 0) {
        return usual;
    }
    const double byThirdDigit = std::pow(10.0, 2 - std::floor(std::log10(std::abs(shown))));
    const bool plain = range.low < 0 || unit.dimension == Dimension::None;
    return plain ? std::min(usual, byThirdDigit) : byThirdDigit;
}

} // namespace

Scrubber::Scrubber(QWidget& handle, Document& document, std::function<void(Scrubber&)> moved)
    : QObject(&handle), document_(document), moved_(std::move(moved)) {
    handle.setCursor(Qt::SizeHorCursor);
    handle.setToolTip(handle.toolTip() +
                      plainToolTip(tr("Drag sideways to change it; with Shift, finely.")));
    handle.installEventFilter(this);
}

Scrubber::~Scrubber() {
    finish();
}

double Scrubber::valueFor(Id thing, double now, const Unit& unit, const Range& range) {
    const double start = starts_.try_emplace(thing, now).first->second;
    if (tenths_ == 0 || !std::isfinite(start)) {
        return start;
    }
    if (stepsPerUnit_ == 0) {
        stepsPerUnit_ = scrubStepsPerUnit(unit.fromSi(start), unit, range);
    }
    const double tenths = 10 * std::round(unit.fromSi(start) * stepsPerUnit_) + tenths_;
    const double value = unit.toSi(tenths / (10 * stepsPerUnit_));
    if (range.excludesLow && value <= range.low) {
        return std::min(now, range.low + unit.toSi(1 / stepsPerUnit_));
    }
    return std::clamp(value, range.low, range.high);
}

bool Scrubber::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey =
        event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!dragging_ || !isKey) {
        return watched == parent() && takeMouse(*event);
    }
    // No shortcut acts on a half-made edit.
    event->accept();
    if (event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        tenths_ = 0;
        moved_(*this); // a value of the run is outside the gesture
        document_.cancelGesture();
        finish();
    }
    return true;
}

bool Scrubber::takeMouse(const QEvent& event) {
    const auto* mouse = dynamic_cast<const QMouseEvent*>(&event);
    if (mouse == nullptr) {
        return false;
    }
    const double x = mouse->globalPosition().x();
    if (mouse->button() == Qt::LeftButton) {
        finish();
        pressed_ = event.type() != QEvent::MouseButtonRelease;
        lastX_ = x;
        return true;
    }
    if (!pressed_ || event.type() != QEvent::MouseMove) {
        return false;
    }
    if (!dragging_ && std::abs(x - lastX_) > scrubSlack) {
        dragging_ = true;
        // A press on a box's prefix gave the box the cursor, and Space would then type in it.
        if (auto* box = qobject_cast<QLineEdit*>(parent()->parent()); box != nullptr) {
            box->parentWidget()->setFocus();
        }
        document_.beginGesture();
        QCoreApplication::instance()->installEventFilter(this);
    }
    if (const double pixels = std::round(x - lastX_); dragging_ && pixels != 0) {
        lastX_ += pixels;
        tenths_ +=
            static_cast<int>(pixels) * (mouse->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 10);
        moved_(*this);
    }
    return true;
}

void Scrubber::finish() {
    if (std::exchange(dragging_, false)) {
        QCoreApplication::instance()->removeEventFilter(this);
        document_.endGesture();
    }
    pressed_ = false;
    starts_.clear();
    stepsPerUnit_ = 0;
    tenths_ = 0;
}

} // namespace polhode::ui
