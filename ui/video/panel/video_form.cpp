#include "ui/video/panel/video_form.h"

#include "physics/scene/rigid_thing.h"
#include "ui/document/document.h"
#include "ui/kit/described.h"
#include "ui/kit/icons.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/steady_combo_box.h"
#include "ui/video/panel/video_tools.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QToolButton>

namespace polhode::ui {
namespace {

/// The aliases that are listed on each side of the chosen one.
constexpr int listedAliases = 4;

/// Each widget stretches by its number.
QWidget* videoRow(std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    for (const auto& [widget, stretch] : parts) {
        row->addWidget(widget, stretch);
    }
    return line;
}

/// Does not disturb what is being typed.
void showQuietly(QuantityEntry& entry, std::optional<double> si) {
    if (entry.accepted() != si) {
        entry.setQuantity(si);
    }
}

} // namespace

VideoForm::VideoForm(VideoSession& session, VideoTools& tools)
    : session_(session), tools_(tools), reason_(new ReasonLabel),
      rate_(new QuantityEntry(tr("Frames a second"),
                              tr("The rate at which it was filmed. Slow motion often claims 30."),
                              *reason_)),
      length_(new QuantityEntry(tr("Length"), tr("The true length of the stick"), *reason_)),
      near_(new QuantityEntry(tr("Rough starting spin"),
                              tr("Chooses the alias that starts nearest to this"), *reason_)),
      body_(described(new SteadyComboBox, "video-body", tr("Compare with"),
                      tr("The thing in the scene that stands for the one that was filmed"))),
      side_(described(new SteadyComboBox, "video-side", tr("Seen from"),
                      tr("Which of the world's axes is up in the picture"))),
      alias_(described(new SteadyComboBox, "video-alias", tr("Alias"),
                       tr("Spins that all give the same pictures"))),
      points_(described(new SteadyComboBox, "video-points", tr("Point"),
                        tr("The point that a click goes on with, where it has no mark"))),
      remove_(new QToolButton) {
    rate_->setObjectName("video-rate");
    rows_ = {makeSpinRow(), makePointRow(), makeScaleRow(), makeAxesRow()};
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(videoRow({{plainLabel(tr("Frames a second")), 0},
                                {rate_, 1},
                                {plainLabel(tr("Compare with")), 0},
                                {body_, 2}}));
    for (QWidget* row : rows_) {
        column->addWidget(row);
    }
    column->addWidget(reason_);

    connect(rate_, &Entry::settled, this, &VideoForm::commitRate);
    connect(body_, &QComboBox::activated, this, [this] {
        session_.edit(
            [this](VideoWork& work) { work.body = Id(body_->currentData().toULongLong()); });
    });
    connect(&session, &VideoSession::changed, this, &VideoForm::refresh);
    connect(&tools, &VideoTools::changed, this, &VideoForm::refresh);
    connect(&session.document(), &Document::sceneChanged, this, &VideoForm::listBodies);
    connect(&session.document().units(), &DisplayUnits::changed, this, &VideoForm::refresh);
    refresh();
}

QWidget* VideoForm::makeSpinRow() {
    near_->setObjectName("video-near");
    near_->setEmptyText(tr("or start near"));
    connect(alias_, &QComboBox::activated, this, [this](int index) {
        session_.edit([&](VideoWork& work) {
            work.spin = aliasOf(*work.spin, session_.times(), index - listedAliases);
            work.spin->basis = vision::AliasBasis::Given;
        });
    });
    connect(near_, &Entry::settled, this, [this] {
        if (const std::optional<double> spin = near_->accepted()) {
            near_->setQuantity({});
            session_.edit([&](VideoWork& work) {
                work.spin = aliasNear(*work.spin, session_.times(), *spin);
            });
        }
    });
    return videoRow({{plainLabel(tr("Spin")), 0}, {alias_, 3}, {near_, 2}});
}

QWidget* VideoForm::makePointRow() {
    const std::array<QString, 3> titles{tr("Position"), tr("Velocity"), tr("Acceleration")};
    for (std::size_t order = 0; order < charted_.size(); ++order) {
        QCheckBox* box = charted_[order] = new QCheckBox(titles[order]);
        box->setObjectName(QString("video-chart-%1").arg(order));
        box->setToolTip(tr("Put this on the charts, for every point"));
        connect(box, &QCheckBox::clicked, this, [this, order](bool on) {
            session_.edit([&](VideoWork& work) { work.charted[order] = on; });
        });
    }
    connect(points_, &QComboBox::activated, this, [this](int index) { tools_.choosePoint(index); });
    remove_->setObjectName("video-remove-point");
    remove_->setAccessibleName(tr("Remove the point"));
    remove_->setToolTip(tr("Remove this point and its curves"));
    remove_->setIcon(icon("delete"));
    remove_->setAutoRaise(true);
    connect(remove_, &QToolButton::clicked, this,
            [this] { session_.removePoint(*tools_.chosenPoint()); });
    return videoRow(
        {{points_, 1}, {remove_, 0}, {charted_[0], 0}, {charted_[1], 0}, {charted_[2], 0}});
}

QWidget* VideoForm::makeScaleRow() {
    length_->setObjectName("video-length");
    connect(length_, &Entry::settled, this, &VideoForm::commitLength);
    connect(&tools_, &VideoTools::stickDrawn, this, [this] {
        length_->setFocus();
        length_->selectAll();
    });
    return videoRow({{plainLabel(tr("Length of the stick")), 0}, {length_, 1}});
}

QWidget* VideoForm::makeAxesRow() {
    side_->addItems({tr("the side: x is to the right, and z is up"),
                     tr("above: x is to the right, and y is up")});
    connect(side_, &QComboBox::activated, this, [this](int index) {
        session_.edit([&](VideoWork& work) { work.side = static_cast<CameraSide>(index); });
    });
    return videoRow({{plainLabel(tr("Seen from")), 0}, {side_, 1}});
}

void VideoForm::commitRate() {
    const std::optional<double> rate = rate_->accepted();
    if (!session_.video() || rate.value_or(0) == session_.work()->trueRate) {
        return;
    }
    reason_->attempt([&] {
        if (rate && !vision::isFrameRate(*rate)) {
            throw InputError("", tr("The rate must be from %1 to %L2")
                                     .arg(vision::leastFrameRate)
                                     .arg(vision::mostFrameRate, 0, 'f', 0)
                                     .toStdString());
        }
        session_.edit([&](VideoWork& work) { work.trueRate = rate.value_or(0); });
    });
}

void VideoForm::commitLength() {
    const std::optional<double> length = length_->accepted();
    if (!session_.video() || !session_.work()->stick || length == session_.work()->stick->length) {
        return;
    }
    reason_->attempt([&] {
        if (length && *length <= 0) {
            throw InputError("", tr("The length must be above 0").toStdString());
        }
        session_.edit([&](VideoWork& work) { work.stick->length = length; });
    });
}

void VideoForm::refresh() {
    setEnabled(session_.video() != nullptr);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        rows_[i]->setVisible(static_cast<VideoTool>(i) == tools_.tool());
    }
    const VideoWork none;
    const VideoWork& work = session_.video() ? *session_.work() : none;
    const DisplayUnits& units = session_.document().units();
    const double length = session_.video() ? session_.video()->times().back() : 0;
    const QString ownRate =
        length > 0 ? QString::number((work.frameCount - 1) / length, 'g', 4) : "";
    rate_->setEmptyText(ownRate);
    rate_->setPlaceholderText(ownRate);
    showQuietly(*rate_, work.trueRate > 0 ? std::optional(work.trueRate) : std::nullopt);
    length_->setUnit(units.unitFor(Dimension::Length));
    length_->setEnabled(work.stick.has_value());
    showQuietly(*length_, work.stick ? work.stick->length : std::nullopt);
    side_->setCurrentIndex(static_cast<int>(work.side));
    listBodies();
    showAliases(work);
    showPoints(work);
}

void VideoForm::listBodies() {
    body_->clear();
    if (!session_.video()) {
        return;
    }
    for (const RigidThing& thing : rigidThingsOf(session_.document().scene())) {
        if (thing.hasMotion) {
            body_->addItem(QString::fromStdString(*thing.name), static_cast<qulonglong>(thing.id));
        }
    }
    body_->setCurrentIndex(body_->findData(static_cast<qulonglong>(session_.work()->body)));
}

void VideoForm::showAliases(const VideoWork& work) {
    const vision::SpinEnds ends = vision::endsOf(session_.spins());
    const Unit unit = session_.document().units().unitFor(Dimension::AngularSpeed);
    near_->setUnit(unit);
    alias_->clear();
    rows_[0]->setEnabled(!std::isnan(ends.start));
    if (std::isnan(ends.start)) {
        return;
    }
    const double spacing = aliasSpacing(*work.spin, session_.times());
    const auto shown = [&](double spin) {
        const double value = unit.fromSi(spin);
        return QString::number(value, 'f', std::abs(value) < 100 ? 1 : 0);
    };
    for (int count = -listedAliases; count <= listedAliases; ++count) {
        const vision::SpinEnds alias = ends + count * spacing;
        const QString text =
            tr("%1 to %2 %3").arg(shown(alias.start), shown(alias.end), unitText(unit));
        alias_->addItem(alias.isCoasting(spacing) ? text : tr("%1 (gains speed)").arg(text));
    }
    alias_->setCurrentIndex(listedAliases);
}

void VideoForm::showPoints(const VideoWork& work) {
    points_->clear();
    for (const TrackedPoint& point : work.points) {
        points_->addItem(point.name);
    }
    points_->addItem(tr("new point"));
    points_->setCurrentIndex(static_cast<int>(tools_.chosenPoint().value_or(work.points.size())));
    remove_->setEnabled(tools_.chosenPoint().has_value());
    for (std::size_t order = 0; order < charted_.size(); ++order) {
        charted_[order]->setChecked(work.charted[order]);
    }
}

} // namespace polhode::ui
