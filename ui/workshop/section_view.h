#pragma once

#include <QWidget>

namespace polhode::ui {

class Bench;

/// The bench's top cut along its axis, with its sizes and its centre of mass.
class SectionView : public QWidget {
    Q_OBJECT

public:
    explicit SectionView(const Bench& bench);

    /// Where the centre of mass is marked.
    QPointF markPlace() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QTransform toScreen() const;

    const Bench& bench_;
};

} // namespace polhode::ui
