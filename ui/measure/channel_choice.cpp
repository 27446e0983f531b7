#include "ui/measure/channel_choice.h"

#include "physics/core/error.h"
#include "physics/io/table/column_units.h"
#include "physics/run/channels.h"

#include <QBoxLayout>
#include <QComboBox>

#include <algorithm>

namespace polhode::ui {
namespace {

bool unitSuits(const std::string& unit, Dimension dimension) {
    try {
        return unit.empty() || recordedUnit(unit, dimension).dimension == dimension;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

ChannelChoice::ChannelChoice(Scene scene, const std::vector<Id>& selection, QWidget* parent)
    : QWidget(parent), scene_(std::move(scene)), subject_(new QComboBox), quantity_(new QComboBox) {
    for (const Channel& each : allChannels(scene_)) {
        if (subjects_.empty() || subjects_.back() != each.subject) {
            subjects_.push_back(each.subject);
            const std::string name = channelName(scene_, each);
            subject_->addItem(
                QString::fromStdString(name.substr(0, name.size() - each.quantity.size() - 1)));
        }
    }
    Scene uncharted = scene_;
    uncharted.view.charts.clear();
    const std::vector<ChartSettings> usual = chartsOf(uncharted, selection);
    const bool moves = !usual.empty() && !usual.front().channels.empty();
    const auto first =
        std::ranges::find(subjects_, moves ? usual.front().channels.front().subject : Id::World);
    subject_->setCurrentIndex(static_cast<int>(first - subjects_.begin()));

    subject_->setObjectName("import-subject");
    subject_->setAccessibleName(tr("Recorded thing"));
    subject_->setToolTip(tr("The thing in the scene that stands for the one that was measured"));
    quantity_->setObjectName("import-quantity");
    quantity_->setAccessibleName(tr("Recorded quantity"));
    quantity_->setToolTip(tr("The measurement is drawn on the charts of this quantity"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QComboBox* box : {subject_, quantity_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        row->addWidget(box, 1);
    }
    setFocusProxy(subject_);
    listQuantities();

    connect(subject_, &QComboBox::currentIndexChanged, this, [this] {
        listQuantities();
        Q_EMIT changed();
    });
    connect(quantity_, &QComboBox::currentIndexChanged, this, [this] {
        preferred_ = quantity_->currentData().toString();
        Q_EMIT changed();
    });
}

void ChannelChoice::offerFor(const std::string& unit) {
    unit_ = unit;
    listQuantities();
}

std::optional<Channel> ChannelChoice::channel() const {
    if (quantity_->currentIndex() <= 0) {
        return std::nullopt;
    }
    return Channel{subjects_[subject_->currentIndex()],
                   quantity_->currentData().toString().toStdString()};
}

std::optional<Dimension> ChannelChoice::dimension() const {
    const std::optional<Channel> chosen = channel();
    return chosen ? std::optional(quantityOf(scene_, *chosen)->dimension) : std::nullopt;
}

void ChannelChoice::listQuantities() {
    const QSignalBlocker quiet(quantity_);
    quantity_->clear();
    quantity_->addItem(tr("no channel"));
    const int subject = subject_->currentIndex();
    for (const Quantity* row :
         subject >= 0 ? quantitiesOf(scene_, subjects_[subject]) : std::vector<const Quantity*>()) {
        if (unitSuits(unit_, row->dimension)) {
            quantity_->addItem(QString::fromStdString(row->key), QString::fromStdString(row->key));
        }
    }
    quantity_->setCurrentIndex(std::max(0, quantity_->findData(preferred_)));
}

} // namespace polhode::ui
