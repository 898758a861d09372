"""Moves a topic into MongoDB, with one data frame and one insert for each record.

Usage: worker.py KAFKA TOPIC MONGODB_URI
"""

import json
import sys
from datetime import datetime, timezone

import pandas
from confluent_kafka import Consumer, KafkaException
from pymongo import MongoClient

kafka, topic, uri = sys.argv[1:]
collection = MongoClient(uri).get_default_database()[topic]
consumer = Consumer({"bootstrap.servers": kafka, "group.id": topic, "auto.offset.reset": "earliest"})
consumer.subscribe([topic])

while True:
    message = consumer.poll(1)
    if message is None:
        continue
    if message.error():
        raise KafkaException(message.error())
    record = json.loads(message.value())
    for payload in pandas.DataFrame([record["payload"]]).dropna().to_dict("records"):
        collection.insert_one(record | {"payload": payload, "processedAt": datetime.now(timezone.utc)})
