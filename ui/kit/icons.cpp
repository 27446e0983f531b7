#include "ui/kit/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include <utility>

namespace polhode::ui {

namespace {

/// Takes only the coverage from its drawing, so that one file serves light and dark themes.
class TintedIconEngine : public QIconEngine {
public:
    explicit TintedIconEngine(QString file) : file_(std::move(file)) {}

    QIconEngine* clone() const override { return new TintedIconEngine(file_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        QColor tint = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::WindowText);
        // Strokes as dark as text would outweigh it.
        tint.setAlphaF(0.8F * tint.alphaF());
        if (drawn_.size() != size || tint != tint_) {
            tint_ = tint;
            drawn_ = QPixmap(size);
            drawn_.fill(Qt::transparent);
            QPainter painter(&drawn_);
            QSvgRenderer(file_).render(&painter);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(drawn_.rect(), tint);
        }
        return drawn_;
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State state) override {
        const QSize pixels = rect.size() * painter->device()->devicePixelRatio();
        painter->drawPixmap(rect, pixmap(pixels, mode, state));
    }

private:
    QString file_;
    QPixmap drawn_;
    QColor tint_;
};

} // namespace

QIcon icon(const QString& name) {
    return QIcon(new TintedIconEngine(":/icons/" + name + ".svg"));
}

} // namespace polhode::ui
