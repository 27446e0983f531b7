#include "ui/shell/lesson/slider_bar.h"

#include "physics/core/quantity.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/lesson.h"
#include "physics/scene/property_path.h"
#include "ui/document/document.h"
#include "ui/document/editing/parameters.h"
#include "ui/kit/actions.h"
#include "ui/kit/entry.h"
#include "ui/kit/plot/scale.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QSlider>
#include <QStatusTipEvent>
#include <QTimer>

namespace polhode::ui {

namespace {

/// A slider moves by the round step that gives it about this many places.
constexpr double sliderPlaces = 500;
constexpr int sliderColumnLines = 20;
constexpr int mostSliderRows = 3;

} // namespace

/// One parameter: its name, its slider and its value.
class ParameterSlider : public QWidget {
public:
    ParameterSlider(Document& document, Id id)
        : document_(document), id_(id), name_(plainLabel()), slider_(new QSlider(Qt::Horizontal)),
          box_(new Entry([this](const QString& text) {
              return set([&] { return parseQuantity(text.toStdString(), unit()); });
          })) {
        auto* line = new QHBoxLayout(this);
        line->setContentsMargins(8, 2, 8, 2);
        line->addWidget(name_);
        line->addWidget(slider_, 1);
        line->addWidget(box_);

        box_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

        slider_->setToolTip(
            SliderBar::tr("Select the parameter in the outline to set its unit and its range"));
        box_->setToolTip(slider_->toolTip());
        connect(box_, &Entry::settled, this, &ParameterSlider::refresh);
        connect(slider_, &QSlider::sliderPressed, &document, &Document::beginGesture);
        connect(slider_, &QSlider::sliderReleased, this, [this] {
            document_.endGesture();
            refresh();
        });
        connect(slider_, &QSlider::valueChanged, this,
                [this](int place) { set([&] { return valueAt(place); }); });
    }

    void fitFont() {
        const int line = fontMetrics().height();
        name_->setMaximumWidth(8 * line);
        box_->setFixedWidth(6 * line);
    }

    void refresh() {
        const Parameter& parameter = *findById(document_.scene().parameters, id_);
        const QString name = QString::fromStdString(parameter.name);
        name_->setText(name);
        slider_->setObjectName("slider:" + name);
        box_->setObjectName("parameter:" + name);
        slider_->setAccessibleName(name);
        box_->setAccessibleName(name);
        const bool follows = formulaAt(document_.scene(), id_, "value") != nullptr;
        slider_->setEnabled(!follows);
        box_->setReadOnly(follows);
        box_->setAffixes({}, unitText(unit()));
        box_->showValue(numberText(parameter.value, unit(), false), follows);
        if (!slider_->isSliderDown()) {
            showPlace(parameter);
        }
    }

private:
    Unit unit() const {
        return unitOfRow(
            document_, id_,
            *findSlot(nodeOf(const_cast<Scene&>(document_.scene()), id_), "value").row);
    }

    /// An end that is not given lies at 0 or beyond the value, and moves on when that reaches it.
    void showPlace(const Parameter& parameter) {
        const Unit shown = unit();
        const double value = shown.fromSi(parameter.value);
        const double given = std::max(std::abs(shown.fromSi(parameter.min.value_or(0))),
                                      std::abs(shown.fromSi(parameter.max.value_or(0))));
        if (const double size = std::max(std::abs(value), given);
            size >= reach_ || (size > 0 && size < reach_ / 20)) {
            reach_ = roundStep(size > 0 ? 2 * size : 1);
        }
        high_ = parameter.max ? shown.fromSi(*parameter.max) : reach_;
        low_ =
            parameter.min ? shown.fromSi(*parameter.min) : (value < 0 || high_ <= 0 ? -reach_ : 0);
        step_ = roundStep((high_ - low_) / sliderPlaces);
        const QSignalBlocker unheard(slider_);
        slider_->setRange(0, static_cast<int>(std::ceil((high_ - low_) / step_)));
        slider_->setValue(
            static_cast<int>(std::lround((std::clamp(value, low_, high_) - low_) / step_)));
    }

    double valueAt(int place) const {
        constexpr int digits = 12; // short of where the sum rounds
        return unit().toSi(
            QString::number(std::min(low_ + place * step_, high_), 'g', digits).toDouble());
    }

    template <class Number>
    bool set(Number number) {
        const auto change = [&](Scene& scene) {
            findById(scene.parameters, id_)->value = number();
        };
        // A drag may pass through values that the scene refuses, and must not raise a dialog for
        // each.
        return document_.edit(SliderBar::tr("Change %1").arg(name_->text()), change,
                              [this](const InputError& refusal) {
                                  QStatusTipEvent notice(QString::fromUtf8(refusal.what()));
                                  QApplication::sendEvent(window(), &notice);
                              });
    }

    Document& document_;
    Id id_;
    QLabel* name_;
    QSlider* slider_;
    Entry* box_;
    // In the parameter's unit.
    double reach_ = 0;
    double low_ = 0;
    double high_ = 1;
    double step_ = 1;
};

SliderBar::SliderBar(Document& document) : document_(document), grid_(new QGridLayout) {
    setObjectName("sliders");
    setAccessibleName(tr("Sliders"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(new QWidget);
    widget()->setLayout(grid_);
    grid_->setContentsMargins({});
    grid_->setSpacing(0);

    const auto offer = [this](const ActionDescription& description, const QString& label,
                              const QString& name, auto add) {
        QAction* action = commands_.emplace_back(makeAction(this, description));
        connect(action, &QAction::triggered, this, [this, label, name, add] {
            Id id = Id::World;
            if (document_.edit(
                    label, [&](Scene& scene) { id = add(document_, scene, name.toStdString()); })) {
                document_.selection().set({id});
            }
        });
    };
    offer({.name = "add-parameter",
           .text = tr("Parameter with a Slider"),
           .tip = tr("Add a number for formulas to name")},
          tr("Add Parameter"), tr("k"), addParameter);
    offer({.name = "add-meter",
           .text = tr("Meter"),
           .tip = tr("Add a channel that a formula works out from others")},
          tr("Add Meter"), tr("meter"), addMeter);
    connect(&document, &Document::sceneChanged, this, &SliderBar::follow);
    follow();
}

void SliderBar::follow() {
    if (const std::vector<Id> wanted = slidersOf(document_.scene()); wanted != ids_) {
        for (ParameterSlider* slider : std::exchange(sliders_, {})) {
            if (slider->findChild<QSlider*>()->isSliderDown()) {
                document_.endGesture();
            }
            for (QObject* part : slider->children()) {
                part->blockSignals(true);
            } // its parameter may be gone
            slider->hide();
            slider->deleteLater();
        }
        ids_ = wanted;
        for (const Id id : ids_) {
            sliders_.push_back(new ParameterSlider(document_, id));
        }
        arrange();
    }
    std::ranges::for_each(sliders_, &ParameterSlider::refresh);
    if (sliders_.empty() || parentWidget() != nullptr) {
        setVisible(!sliders_.empty());
    }
}

void SliderBar::arrange() {
    const int count = static_cast<int>(sliders_.size());
    const int columns =
        std::clamp(width() / (sliderColumnLines * fontMetrics().height()), 1, std::max(count, 1));
    for (int i = 0; i < count; ++i) {
        grid_->addWidget(sliders_[i], i / columns, i % columns);
        sliders_[i]->fitFont();
    }
    for (int column = 0; column < grid_->columnCount(); ++column) {
        grid_->setColumnStretch(column, column < columns ? 1 : 0);
    }
    if (count > 0) {
        setFixedHeight(std::min((count + columns - 1) / columns, mostSliderRows) *
                       sliders_.front()->sizeHint().height());
    }
}

void SliderBar::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        QTimer::singleShot(0, this, &SliderBar::arrange); // once the sliders have the font too
    }
}

void SliderBar::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    arrange();
}

} // namespace polhode::ui
