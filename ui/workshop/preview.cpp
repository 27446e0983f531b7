#include "ui/workshop/preview.h"

#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/typing.h"
#include "ui/view/scene_view.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/plan_view.h"
#include "ui/workshop/section_view.h"
#include "ui/workshop/wording.h"
#include "ui/workshop/workshop_button.h"

#include <QAction>
#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabWidget>

#include <utility>

namespace polhode::ui {
namespace {

/// Low enough for the tip to show under the disc, and high enough for the blades.
constexpr double previewElevation = 24 * pi / 180;
/// In the top's largest dimension.
constexpr double previewDistance = 2;

} // namespace

Preview::Preview(Bench& bench)
    : bench_(bench), view_(new SceneView(bench)), plan_(new PlanView(bench)),
      views_(new QTabWidget), figures_(new QGridLayout) {
    view_->setObjectName("workshop-view");
    view_->setAccessibleName(tr("The top"));
    view_->setToolTip(tr("Right-drag to look round the top. The wheel zooms."));
    view_->findChild<QAction*>("view-axes")->setChecked(false);
    views_->setObjectName("workshop-views");
    views_->setAccessibleName(tr("Views"));
    views_->setDocumentMode(true);
    views_->addTab(view_, tr("Whole top"));
    views_->addTab(plan_, {});
    followShelf(Shelf::Tops);

    const auto whole = [&bench] { return massProperties(bench.top()); };
    figures_->setVerticalSpacing(0);
    figures_->setRowStretch(0, 1);
    addFigure("mass", tr("Mass"), tr("Of the whole top. A heavy top is hard to knock out."),
              [whole] { return gramsText(whole().mass); });
    addFigure("axial", tr("Axial inertia"),
              tr("About the axis. The more there is, the slower friction takes the spin away."),
              [whole] { return inertiaText(whole().inertia(2, 2)); });
    addFigure("transverse", tr("Transverse inertia"),
              tr("About a line across the axis, through the centre of mass."),
              [whole] { return inertiaText(whole().inertia(0, 0)); });
    addFigure("center", tr("Centre of mass"),
              tr("Its height above the tip. A low top stays upright to a slower spin."),
              [whole] { return millimetresText(whole().center.z()); });
    figures_->setRowStretch(figures_->rowCount(), 1);

    auto* below = new QHBoxLayout;
    below->setSpacing(12);
    below->addWidget(new SectionView(bench), 1);
    below->addLayout(figures_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(views_, 1);
    column->addLayout(below);
    column->addLayout(makeBalanceRow());

    connect(&bench, &Document::loaded, this, [this] { framedSize_.setZero(); });
    connect(&bench, &Document::sceneChanged, this, &Preview::frameTop);
    frameTop();
}

void Preview::followShelf(Shelf shelf) {
    const bool isDisc = shelf == Shelf::Discs;
    plan_->showPart(isDisc ? Shelf::Discs : Shelf::Layers);
    views_->setTabText(views_->indexOf(plan_),
                       isDisc ? tr("Disc from above") : tr("Layer from above"));
    if (shelf == Shelf::Tops || shelf == Shelf::Drivers) {
        views_->setCurrentWidget(view_);
    }
}

void Preview::showFromAbove() {
    views_->setCurrentWidget(plan_);
}

QLayout* Preview::makeBalanceRow() {
    QLabel* state = plainLabel();
    state->setObjectName("figure:imbalance");
    state->setAccessibleName(tr("Imbalance"));
    state->setToolTip(plainToolTip(
        tr("How far the centre of mass is from the axis, and how far from the axis the top would "
           "rather spin. Either makes it shake, and slow sooner.")));
    state->setMinimumWidth(1);
    QPushButton* cure = makeWorkshopButton(
        "workshop-balance", tr("Ba&lance"),
        tr("Give the layer and the disc the weights that cancel their imbalance"));
    connect(cure, &QPushButton::clicked, this, [this] {
        commitTyping();
        bench_.edit(tr("Balance"), [](Scene& bench) {
            balance(bench.tops.front().layer.part);
            balance(bench.tops.front().disc.part);
        });
    });
    const auto refresh = [this, state, cure] {
        const Imbalance imbalance = imbalanceOf(bench_.top());
        state->setText(imbalanceText(imbalance));
        tint(*state, imbalance.isNegligible() ? mutedColor(*this) : errorColor(*this));
        cure->setEnabled(!imbalance.isNegligible());
    };
    connect(&bench_, &Document::sceneChanged, this, refresh);
    refresh();
    auto* row = new QHBoxLayout;
    row->addWidget(state, 1);
    row->addWidget(cure);
    return row;
}

void Preview::addFigure(const QString& name, const QString& label, const QString& tip,
                        std::function<QString()> text) {
    QLabel* caption = plainLabel(label);
    caption->setForegroundRole(QPalette::PlaceholderText);
    QLabel* value = plainLabel(text());
    value->setObjectName("figure:" + name);
    value->setAccessibleName(label);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value->setContentsMargins(0, 0, 0, 8);
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.35);
    large.setWeight(QFont::DemiBold);
    value->setFont(large);
    for (QLabel* each : {caption, value}) {
        each->setToolTip(plainToolTip(tip));
        figures_->addWidget(each, figures_->rowCount(), 0);
    }
    connect(&bench_, &Document::sceneChanged, value,
            [value, text = std::move(text)] { value->setText(text()); });
}

// A small change of size leaves the camera be, so that it can be seen as a change.
void Preview::frameTop() {
    constexpr double largestUnframedChange = 0.2;
    const Vec2 size(2 * radiusOf(bench_.top()), heightOf(bench_.top()));
    if ((size - framedSize_).norm() <= largestUnframedChange * framedSize_.norm()) {
        return;
    }
    CameraSettings camera = view_->cameraSettings();
    if (framedSize_.isZero(0)) {
        camera.elevation = previewElevation;
    }
    camera.target = {0, 0, size.y() / 2};
    camera.distance = previewDistance * size.maxCoeff();
    view_->setCameraSettings(camera);
    framedSize_ = size;
}

} // namespace polhode::ui
