#include "ui/tools/push_tool.h"

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/run/ray_cast.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/camera.h"
#include "ui/view/framing.h"
#include "ui/view/scene_view.h"
#include "ui/view/sketch.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double pushArrowPixels = 60;
/// The first force gives the middling body about 1 g, which beats any usual friction.
constexpr double firstPushAcceleration = 10;

} // namespace

PushTool::PushTool(Document& document, SceneView& view)
    : ReachTool(document, view), field_(new QLineEdit) {
    field_->setObjectName("push-force");
    field_->setAccessibleName(tr("Force of the push"));
    field_->setToolTip(tr("The force of a push or a pull, such as 2 N or 50 mN"));
    field_->setFixedWidth(field_->fontMetrics().horizontalAdvance("0.00000 mN"));
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(12, 0, 6, 0);
    layout->addWidget(new QLabel(tr("Push with")));
    layout->addWidget(field_);
    layout->addStretch();
    options_.setDefaultWidget(row);
    options_.setToolTip(field_->toolTip());

    const auto showForce = [this] {
        if (!field_->isModified()) {
            field_->setText(forceText());
        }
    };
    QObject::connect(field_, &QLineEdit::editingFinished, &options_, [this] { takeTyping(); });
    QObject::connect(&document, &Document::loaded, &options_, [this] { chosen_.reset(); });
    QObject::connect(&document, &Document::sceneChanged, &options_, showForce);
    showForce();
}

ToolInfo PushTool::info() const {
    return {"tool-push", tr("Push"), "P",
            tr("Hold the left button on a body to push it, the right to pull; drag to aim. Set the "
               "force in the toolbar.")};
}

double PushTool::newtons() const {
    if (chosen_) {
        return *chosen_;
    }
    std::vector<double> masses;
    for (const BodySample& body : document().run().frame()->bodies) {
        if (body.motion == Motion::Dynamic) {
            masses.push_back(body.mass);
        }
    }
    std::ranges::sort(masses);
    const double force = masses.empty() ? 1 : firstPushAcceleration * masses[masses.size() / 2];
    return QString::number(force, 'g', 1).toDouble();
}

QString PushTool::forceText() const {
    return QString::fromStdString(formatQuantity(newtons(), Dimension::Force));
}

void PushTool::takeTyping() {
    if (field_->isModified()) {
        try {
            const double force =
                parseQuantity(field_->text().toStdString(), siUnit(Dimension::Force));
            if (!std::isfinite(force) || force <= 0) {
                throw InputError("", tr("the force must be above 0 N").toStdString());
            }
            chosen_ = force;
        } catch (const InputError& error) {
            tell(QString::fromUtf8(error.what()),
                 view().mapFromGlobal(field_->mapToGlobal(field_->rect().bottomLeft())));
            field_->setStyleSheet("border: 1px solid #d64c4c");
            return;
        }
    }
    field_->setStyleSheet({});
    field_->setText(forceText());
    if (field_->hasFocus()) {
        view().setFocus();
    }
}

bool PushTool::takes(const Pointer& pointer) const {
    return pointer.button == Qt::LeftButton ||
           (pointer.button == Qt::RightButton && !pointer.modifiers.testFlag(Qt::ShiftModifier) &&
            touchAt(pointer.position));
}

/// Along the line of sight. A planar world has no such direction, so there it is straight in
/// through the edge that the point is towards.
Vec3 PushTool::inwardAt(const Touch& touch, const QPointF& pixel) const {
    const auto frame = document().run().frame();
    if (!frame->scene->world.planar) {
        return view().camera().rayThrough(pixel).direction;
    }
    const Vec3 toCenter = findById(frame->bodies, touch.id)->centerOfMass - touch.point;
    const Vec3 inward = toCenter.isZero() ? Vec3::UnitX() : toCenter.normalized();
    const double outside = boundsOfThings(*frame, {&touch.id, 1}).diagonal().norm();
    const auto edge = castRay({touch.point - outside * inward, inward}, *frame,
                              {.only = touch.id, .target = RayTarget::Visible});
    return edge ? Vec3(-perpendicularPart(edge->normal, Vec3::UnitY()).normalized()) : inward;
}

void PushTool::act(const Touch& touch, const Pointer& pointer) {
    const Camera& camera = view().camera();
    pulling_ = pointer.button == Qt::RightButton;
    if (pointer.position == pointer.pressedAt && !pointer.dragged) {
        direction_ = (pulling_ ? -1 : 1) * inwardAt(touch, pointer.position);
    } else if (pointer.dragged && pointer.position != pointer.pressedAt) {
        direction_ = (camera.pointBeside(touch.point, pointer.position) -
                      camera.pointBeside(touch.point, pointer.pressedAt))
                         .normalized();
    }
    document().run().send(Push{touch.id, touch.local, newtons() * direction_});
}

void PushTool::addHandles(Sketch& sketch) const {
    const auto point = heldPoint();
    if (!point) {
        return;
    }
    const Vec3 arrow = pushArrowPixels * view().camera().pixelSizeAt(*point) * direction_;
    const Vec3 tail = pulling_ ? *point : Vec3(*point - arrow);
    sketch.strokes.push_back({.points = {tail, tail + arrow},
                              .color = QColor(232, 150, 30),
                              .width = 3,
                              .arrow = true,
                              .onTop = true});
    // An arrow along the line of sight has no length, so its point is marked too.
    const Vec3 dot = 4 * view().camera().pixelSizeAt(*point) * view().camera().right();
    sketch.strokes.push_back({.points = {*point - dot, *point + dot},
                              .color = sketch.strokes.back().color,
                              .width = 8,
                              .onTop = true});
    sketch.labels.push_back({pulling_ ? Vec3(tail + arrow) : tail, forceText()});
}

} // namespace polhode::ui
